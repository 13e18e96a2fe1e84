setImmediate((a, b) => {
  console.log('first', a, b);
  clearImmediate(second);
  setImmediate(() => console.log('never: nothing keeps the loop alive for it')).unref();
}, 1, 2);
const second = setImmediate(() => console.log('never'));
console.log(second.hasRef(), typeof second, setImmediate(() => console.log('third')).constructor.name);
