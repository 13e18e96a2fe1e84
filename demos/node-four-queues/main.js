// Four callbacks, queued in the reverse of the order in which they run.
function queueFour() {
  setTimeout(() => console.log('5. timeout: the timers phase of the next round'), 0);
  setImmediate(() => console.log('4. immediate: the check phase of this round'));
  Promise.resolve().then(() => console.log('3. promise: once the ticks are done'));
  process.nextTick(() => console.log('2. nextTick: as soon as this callback returns'));
  console.log('1. the callback itself');
}

// An I/O callback runs in the poll phase, so the order is the same every time.
require('node:fs').readFile(__filename, queueFour);
