Promise.reject(new Error('stop'));
process.nextTick(() => console.log('tick'));
Promise.resolve().then(() => process.nextTick(() => console.log('later tick')));
setImmediate(() => console.log('never'));
