process.exitCode = 4;
setImmediate(() => console.log('still runs'));
