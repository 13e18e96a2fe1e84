const busy = (ms) => { for (const end = Date.now() + ms; Date.now() < end;); };
setTimeout(() => console.log('first of 100'), 100);
setTimeout(() => console.log('150'), 150);
busy(80);
setTimeout(() => console.log('second of 100'), 100);
busy(150);
