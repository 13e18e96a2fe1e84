import('node:timers/promises').then(async ({ setImmediate: next, setInterval: every, scheduler }) => {
  console.log(await next('immediate'));
  let turns = 0;
  for await (const value of every(5, 'turn')) {
    console.log(value, ++turns);
    if (turns === 3) break;
  }
  await scheduler.yield();
  console.log('yielded');
});
process.nextTick(() => console.log('tick'));
console.log(require.main === module, this === exports, typeof __dirname);
