'use strict';

// Lists are replaced, never changed, so an emit calls the listeners that it began with.
const registry = new WeakMap();
const listOf = (emitter, event) => registry.get(emitter)?.get(event) ?? [];

function setList(emitter, event, list) {
  if (!registry.has(emitter)) registry.set(emitter, new Map());
  registry.get(emitter).set(event, list);
  return emitter;
}

class EventEmitter {
  static EventEmitter = EventEmitter;

  static async once(emitter, event) {
    return new Promise((resolve, reject) => {
      if (event !== 'error') emitter.once('error', reject);
      emitter.once(event, (...args) => {
        emitter.off('error', reject);
        resolve(args);
      });
    });
  }

  on(event, listener) { return setList(this, event, [...listOf(this, event), { listener }]); }

  once(event, listener) { return setList(this, event, [...listOf(this, event), { listener, once: true }]); }

  prependListener(event, listener) { return setList(this, event, [{ listener }, ...listOf(this, event)]); }

  prependOnceListener(event, listener) { return setList(this, event, [{ listener, once: true }, ...listOf(this, event)]); }

  setMaxListeners() { return this; }

  eventNames() { return [...registry.get(this)?.keys() ?? []].filter((event) => this.listenerCount(event) > 0); }

  off(event, listener) {
    const list = listOf(this, event);
    const last = list.findLast((entry) => entry.listener === listener);
    return setList(this, event, list.filter((entry) => entry !== last));
  }

  removeAllListeners(event) {
    if (event === undefined) registry.delete(this);
    else setList(this, event, []);
    return this;
  }

  listeners(event) { return listOf(this, event).map((entry) => entry.listener); }

  listenerCount(event) { return listOf(this, event).length; }

  emit(event, ...args) {
    const list = listOf(this, event);
    if (event === 'error' && list.length === 0) throw args[0];
    for (const entry of list) {
      if (entry.once) setList(this, event, listOf(this, event).filter((other) => other !== entry));
      entry.listener.apply(this, args);
    }
    return list.length > 0;
  }
}

EventEmitter.prototype.addListener = EventEmitter.prototype.on;
EventEmitter.prototype.removeListener = EventEmitter.prototype.off;

return EventEmitter;
