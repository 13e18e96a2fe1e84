Promise.resolve().then(() => console.log('promise'));
process.nextTick(() => {
  console.log('tick 1');
  Promise.resolve().then(() => console.log('promise from tick'));
  process.nextTick(() => console.log('tick from tick'));
});
process.nextTick((a, b) => console.log('tick', a, b), 2, 'with arguments');
