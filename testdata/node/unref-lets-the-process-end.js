const timer = setTimeout(() => console.log('never'), 500).unref();
setInterval(() => console.log('never'), 500).unref();
setImmediate(() => console.log('never')).unref();
console.log(timer.hasRef());
process.on('exit', (code) => console.log('exit', code));
