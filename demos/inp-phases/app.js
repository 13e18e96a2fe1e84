// The click is cheap, but it lands in someone else's task.
$('delay').addEventListener('pointerenter', () => {
  setTimeout(function analytics() {
    busy(700);
  });
});
$('delay').addEventListener('click', () => {
  log('waited for another task');
});

// The listener itself is slow.
$('processing').addEventListener('click', function compute() {
  busy(300);
  log('worked in the listener');
});

// The listener is quick, but the frame that shows it is slow.
$('presentation').addEventListener('click', () => {
  requestAnimationFrame(function draw() {
    busy(300);
    log('worked in the frame');
  });
});
