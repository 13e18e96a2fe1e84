async function inner() { console.log('inner'); return Promise.resolve(); }
async function outer() { await inner(); console.log('outer resumes'); }
outer();
new Promise((resolve) => resolve({ then(done) { console.log('thenable'); done(); } })).then(() => console.log('adopted'));
let chain = Promise.resolve();
for (const n of [1, 2, 3, 4]) chain = chain.then(() => { console.log(n); process.nextTick(console.log, 'tick', n); });
require('util').callbackify(async () => 'value')((error, value) => console.log('callback', error, value));
