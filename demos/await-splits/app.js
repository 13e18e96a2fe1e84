async function brew() {
  log('brew: grind');
  await null; // the rest is a microtask
  log('brew: heat');
  await sleep(300); // the rest follows a timer task
  log('brew: pour');
  return 'espresso';
}

$('order').addEventListener('click', function order() {
  clearLog();
  log('click: order');
  brew().then((drink) => log(`then: ${drink} served`));
  log('click: pay');
});
