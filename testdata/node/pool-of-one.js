process.env.UV_THREADPOOL_SIZE = 1;
const { pbkdf2 } = require('crypto');
pbkdf2('a', 'b', 100000, 64, 'sha512', () => console.log('slow job'));
pbkdf2('a', 'b', 1, 64, 'sha512', () => console.log('quick job'));
require('fs').readFile(__filename, () => console.log('file'));
