process.on('exit', (code) => console.log('exit', code));
setTimeout(() => {
  process.nextTick(() => console.log('never'));
  Promise.resolve().then(() => console.log('never'));
  try { process.exit(0); } finally { console.log('never'); }
});
setTimeout(() => console.log('never'));
