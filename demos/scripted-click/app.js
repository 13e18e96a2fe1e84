for (const name of ['first', 'second']) {
  $('target').addEventListener('click', function listener() {
    log(`${name} listener`);
    queueMicrotask(() => log(`${name} microtask`));
  });
}

$('script').addEventListener('click', function script() {
  $('target').click();
  log('click() returns');
});

addEventListener('pointerdown', clearLog);
