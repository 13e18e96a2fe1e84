'use strict';

class Buffer extends Uint8Array {
  static from(value, encoding) {
    return new Buffer(typeof value === 'string' ? native.encode(value, encoding) : value);
  }

  static alloc(size, fill = 0) { return new Buffer(size).fill(fill); }

  static isBuffer(value) { return value instanceof Buffer; }

  static byteLength(value, encoding) { return Buffer.from(value, encoding).length; }

  static concat(list) {
    const joined = new Buffer(list.reduce((size, part) => size + part.length, 0));
    list.reduce((offset, part) => (joined.set(part, offset), offset + part.length), 0);
    return joined;
  }

  toString(encoding, start, end) { return native.decode(this.subarray(start, end), encoding); }

  equals(other) { return this.length === other.length && this.every((byte, i) => byte === other[i]); }
}

return { Buffer };
