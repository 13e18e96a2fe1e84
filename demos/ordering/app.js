$('run').addEventListener('click', function run() {
  clearLog();
  log('script starts');

  setTimeout(() => log('timer task'), 0);
  requestAnimationFrame(() => log('animation frame'));
  Promise.resolve()
    .then(() => log('promise 1'))
    .then(() => log('promise 2'));
  queueMicrotask(() => log('queueMicrotask'));

  log('script ends');
});
