process.on('uncaughtException', (error, origin) => console.log('caught', error.message, origin));
process.nextTick(() => { throw new Error('tick'); });
setTimeout(() => { throw new Error('timer'); }, 20);
setTimeout(() => console.log('next timer'), 20);
setTimeout(() => queueMicrotask(() => { throw new Error('microtask'); }), 60);
setTimeout(() => Promise.reject(new Error('promise')), 90);
