process.on('exit', (code) => console.log('exit', code));
setImmediate(() => {
  process.nextTick(() => console.log('never'));
  throw new Error('stop');
});
setImmediate(() => console.log('never'));
