process.on('uncaughtException', (error, origin) => console.log(error.message, origin));
setTimeout(() => { throw new Error('from a timer'); }, 5);
setTimeout(() => Promise.reject(new Error('from a promise')), 40);
setTimeout(() => console.log('goes on'), 80);
