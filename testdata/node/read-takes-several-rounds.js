let rounds = 0;
let done = false;
require('fs').readFile(__filename, () => {
  done = true;
  console.log('at least four rounds', rounds >= 3);
});
(function again() { if (!done) setImmediate(() => { rounds++; again(); }); })();
