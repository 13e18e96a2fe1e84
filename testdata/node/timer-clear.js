const doomed = setTimeout(() => console.log('cleared by a timer'), 5);
clearTimeout(+setTimeout(() => console.log('cleared by id')));
clearTimeout(undefined);
setImmediate(() => clearImmediate(second));
const second = setImmediate(() => console.log('cleared by an immediate'));
process.nextTick(() => clearTimeout(doomed));
setTimeout(() => console.log('done'), 30);
