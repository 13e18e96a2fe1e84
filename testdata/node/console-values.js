class Point { x = 1; }
class Pixel extends Point { get y() { return 2; } }
const cycle = { name: "it's" };
cycle.self = cycle;
console.log([1, 'two', -0, 3n, null, undefined], [1, , , 4], { 'a-b': 1, [Symbol('s')]: 2, get g() { return 1; } });
console.log(new Pixel(), Pixel, function named() {}, () => {}, async function later() {}, Object.create(null));
console.log(new Map([['k', { deep: { deeper: { deepest: 1 } } }]]), new Set([1]), new Map(), [], {}, cycle);
console.log(new Date(0), /a/g, Promise.resolve(1), new Promise(() => {}), new Uint8Array(2), new Number(1));
console.log(Array.from({ length: 120 }, (_, i) => i * i), [...'abcdefghijklmnopqrstuvwxyz']);
console.log([{ status: 'fulfilled', value: 'a long enough string' }, { status: 'rejected', reason: 'another long string' }]);
console.log({ a: { b: { c: { d: 1 } } }, list: [[1, [2, [3]]]] });
