Promise.resolve()
  .then(() => {
    process.nextTick(() => {
      console.log('tick');
      queueMicrotask(() => console.log('microtask from tick'));
    });
    console.log('promise 1');
  })
  .then(() => console.log('promise 2'));
queueMicrotask(() => console.log('microtask'));
