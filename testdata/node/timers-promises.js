const timers = require('timers/promises');
(async () => {
  console.log(await timers.setTimeout(5, 'timeout'), await timers.setImmediate('immediate'));
  const controller = new AbortController();
  const waiting = timers.setTimeout(1000, 'never', { signal: controller.signal });
  controller.abort();
  await waiting.catch((error) => console.log(error.name, error.code));
  let runs = 0;
  for await (const value of timers.setInterval(5, 'interval')) {
    console.log(value, ++runs);
    if (runs === 2) break;
  }
  timers.setTimeout(1000, 'never', { ref: false }).then(console.log);
})();
