const { promisify, format } = require('util');
promisify(require('fs').readFile)(`${__dirname}/assets/greeting.txt`, 'utf8')
  .then((text) => promisify(setTimeout)(5, format('%s!', text.trim())))
  .then(console.log);
