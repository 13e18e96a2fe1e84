setTimeout(() => console.log('never'), 200);
console.log('before');
await new Promise((resolve, reject) => setTimeout(reject, 5, new Error('top level')));
