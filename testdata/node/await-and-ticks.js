async function run(name) {
  console.log(name, 'starts');
  await null;
  console.log(name, 'after await');
  await new Promise((resolve) => process.nextTick(resolve));
  console.log(name, 'after tick');
  await new Promise(setImmediate);
  console.log(name, 'after immediate');
}
run('a');
process.nextTick(() => console.log('tick'));
run('b');
