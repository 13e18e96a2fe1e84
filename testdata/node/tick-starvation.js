let ticks = 0;
setImmediate(() => console.log('immediate after', ticks));
Promise.resolve().then(() => console.log('promise after', ticks));
(function again() { if (++ticks < 1000) process.nextTick(again); })();
