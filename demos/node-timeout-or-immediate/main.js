const { readFile } = require('node:fs/promises');
const { setImmediate: nextCheckPhase } = require('node:timers/promises');

async function race(place, workMs) {
  const order = [];
  const both = Promise.all([
    new Promise((resolve) => setTimeout(() => resolve(order.push('timeout')), 0)),
    new Promise((resolve) => setImmediate(() => resolve(order.push('immediate')))),
  ]);
  for (const end = performance.now() + workMs; performance.now() < end;);
  await both;
  console.log(`${place}: ${order.join(', then ')}`);
}

(async () => {
  // The timers phase comes next, so all depends on whether 1 ms has passed by then.
  await race('main script', 0);
  await nextCheckPhase();
  await race('check phase, no work', 0);
  await nextCheckPhase();
  await race('check phase, 2 ms of work', 2);

  // After poll comes check, however late the timer is.
  await readFile(__filename);
  await race('I/O callback, 2 ms of work', 2);
})();
