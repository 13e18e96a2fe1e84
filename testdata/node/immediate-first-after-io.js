require('fs').readFile(__filename, () => {
  setTimeout(() => console.log('timeout'));
  setImmediate(() => console.log('immediate'));
  process.nextTick(() => console.log('tick'));
  for (const end = Date.now() + 5; Date.now() < end;);
});
