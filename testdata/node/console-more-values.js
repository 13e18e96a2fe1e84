class Point { x = 1; #hidden = 2; static origin = 0; }
const cycle = { name: 'a' };
cycle.self = cycle;
console.log(new Point(), Point, () => {}, async function named() {}, Symbol('s'), 10n, -0, [undefined, null, , 'a']);
console.log(cycle, new Map([[{ a: 1 }, new Set([1])]]), { a: { b: { c: { d: 1 } } } }, new Date(0), /a/g, [[]]);
console.log(Promise.resolve(4), new Promise(() => {}), Buffer.from('hi'), new Uint8Array(2), Object.create(null));
console.log('%s|%d|%i|%f|%j|%o|%O|%%|%c', 'a', '1.5', 1.5, '2', { a: 1 }, 'b', [1], 'color: red', 'rest');
console.log(Array.from({ length: 30 }, (_, i) => i * 7));
console.log({ text: 'it\'s\n', 'a-b': 1, get lazy() { return 1; }, long: 'x'.repeat(70) });
console.table([{ a: 1, b: 'x' }, { a: 2 }]);
