process.on('unhandledRejection', (reason) => console.log('unhandled', reason));
process.on('rejectionHandled', () => console.log('handled after all'));
const early = Promise.reject('early');
const late = Promise.reject('late');
Promise.resolve().then(() => process.nextTick(() => early.catch(() => console.log('caught in a later tick'))));
setImmediate(() => late.catch(() => console.log('caught in an immediate')));
