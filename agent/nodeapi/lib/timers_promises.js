'use strict';

const timers = native.builtin('timers');

function abortError(signal) {
  const error = new Error('The operation was aborted', { cause: signal.reason });
  return Object.assign(error, { code: 'ABORT_ERR', name: 'AbortError' });
}

function wait(start, clear, value, { signal, ref = true } = {}) {
  if (signal?.aborted) return Promise.reject(abortError(signal));
  let cancel;
  const promise = new Promise((resolve, reject) => {
    const handle = start(() => resolve(value));
    if (!ref) handle.unref();
    cancel = () => {
      clear(handle);
      reject(abortError(signal));
    };
  });
  if (!signal) return promise;
  signal.addEventListener('abort', cancel);
  return promise.finally(() => signal.removeEventListener('abort', cancel));
}

const setTimeout = (delay, value, options) => wait((fire) => timers.setTimeout(fire, delay), timers.clearTimeout, value, options);
const setImmediate = (value, options) => wait(timers.setImmediate, timers.clearImmediate, value, options);

async function* setInterval(delay, value, { signal, ref = true } = {}) {
  let due = 0;
  let wake;
  const interval = timers.setInterval(() => {
    due++;
    wake?.();
  }, delay);
  if (!ref) interval.unref();
  const cancel = () => wake?.();
  signal?.addEventListener('abort', cancel);
  try {
    while (!signal?.aborted) {
      if (due === 0) await new Promise((resolve) => { wake = resolve; });
      for (; due > 0; due--) yield value;
    }
    throw abortError(signal);
  } finally {
    timers.clearInterval(interval);
    signal?.removeEventListener('abort', cancel);
  }
}

const scheduler = { wait: (delay, options) => setTimeout(delay, undefined, options), yield: () => setImmediate() };

return { setTimeout, setImmediate, setInterval, scheduler };
