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

return { promisify, format: native.format, inspect: native.inspect };
