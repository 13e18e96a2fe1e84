'use strict';

function promisify(original) {
  // The timers take their callback first.
  if (original === setTimeout || original === setImmediate) return native.builtin('timers/promises')[original.name];
  return function (...args) {
    return new Promise((resolve, reject) => {
      original.call(this, ...args, (error, value) => (error ? reject(error) : resolve(value)));
    });
  };
}

function callbackify(original) {
  return function (...args) {
    const done = args.pop();
    original.apply(this, args).then((value) => process.nextTick(done, null, value), (error) => process.nextTick(done, error));
  };
}

return { promisify, callbackify, format: native.format, inspect: native.inspect };
