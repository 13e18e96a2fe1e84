for (const name of ['a', 'b']) {
  setImmediate((argument) => {
    console.log('immediate', argument);
    setImmediate(() => console.log('next round', name));
    Promise.resolve().then(() => console.log('promise', name));
    process.nextTick(() => console.log('tick', name));
  }, name);
}
