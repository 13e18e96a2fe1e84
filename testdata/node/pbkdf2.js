const { pbkdf2, pbkdf2Sync } = require('crypto');
console.log(pbkdf2Sync('secret', 'salt', 10, 20, 'sha1').toString('hex'));
pbkdf2('secret', Buffer.from('salt'), 1000, 32, 'sha512', (error, key) => console.log(error, key.toString('base64')));
try { pbkdf2('secret', 'salt', 0, 32, 'sha512', () => {}); } catch (error) { console.log(error.code); }
