const { pbkdf2 } = require('node:crypto');
const { readFile } = require('node:fs');

const start = performance.now();
const report = (what) => console.log(`${what} after ${Math.round(performance.now() - start)} ms`);

for (let n = 1; n <= 6; n++) pbkdf2('password', 'salt', 200_000, 64, 'sha512', () => report(`hash ${n}`));
readFile(__filename, () => report('small file'));
setTimeout(() => report('10 ms timer'), 10);
