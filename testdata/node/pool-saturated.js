const { pbkdf2 } = require('crypto');
let finished = 0;
for (let i = 0; i < 4; i++) pbkdf2('a', 'b', 100000, 64, 'sha512', () => finished++);
require('fs').readFile(__filename, () => console.log('the file waited for a thread', finished > 0));
setImmediate(() => console.log('the loop did not', finished === 0));
