process.on('unhandledRejection', (reason, promise) => console.log('unhandled', reason, promise === rejected));
process.on('rejectionHandled', () => console.log('handled after all'));
const rejected = Promise.reject('late');
setImmediate(() => rejected.catch(() => console.log('caught')));
