let rounds = 0;
process.on('beforeExit', () => {
  console.log('beforeExit', ++rounds);
  if (rounds < 3) setImmediate(() => console.log('more work'));
});
process.on('exit', () => {
  console.log('exit');
  setTimeout(() => console.log('never'));
  process.nextTick(() => console.log('never'));
});
