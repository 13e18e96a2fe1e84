const attempt = (f) => { try { f(); } catch (error) { console.log(error.name, error.code); } };
attempt(() => setTimeout('code'));
attempt(() => process.nextTick());
attempt(() => setImmediate(null));
attempt(() => queueMicrotask(1));
const timer = setTimeout(function (a, b) { console.log(this === timer, a, b); }, '3', 'a', 'b');
clearTimeout(+setTimeout(() => console.log('never'), 1));
clearTimeout(undefined);
console.log(timer.constructor.name, timer.hasRef(), timer.unref() === timer, timer.ref().hasRef());
