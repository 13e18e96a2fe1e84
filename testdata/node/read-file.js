const fs = require('node:fs');
const file = require('path').join(__dirname, 'assets', 'greeting.txt');
console.log(fs.readFileSync(file, 'utf8').trim(), fs.readFileSync(file));
fs.readFile(file, { encoding: 'hex' }, (error, text) => {
  console.log(error, text);
  fs.promises.readFile(file).then((data) => console.log(data.length, `${data}`.trim()));
});
setImmediate(() => console.log('immediate'));
