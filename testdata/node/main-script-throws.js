process.on('exit', (code) => console.log('exit', code));
process.nextTick(() => console.log('never: tick'));
Promise.resolve().then(() => console.log('never: promise'));
setImmediate(() => console.log('never: immediate'));
throw new Error('main');
