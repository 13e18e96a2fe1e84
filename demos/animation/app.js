function move(ball, began) {
  const share = Math.min(1, (performance.now() - began) / 2000);
  const room = innerWidth - 100;
  ball.style.transform = `translateX(${share * room}px)`;
  return share < 1;
}

$('go').addEventListener('click', function race() {
  clearLog();
  const began = performance.now();
  let frames = 0;
  let stale = 0;
  let timerMoved = false;

  setTimeout(function tick() {
    timerMoved = true;
    if (move($('byTimer'), began)) setTimeout(tick, 25);
  }, 25);

  requestAnimationFrame(function frame() {
    frames++;
    if (!timerMoved) stale++;
    timerMoved = false;
    if (move($('byFrame'), began)) requestAnimationFrame(frame);
    else log(`the timer's ball stood still in ${stale} of ${frames} frames`);
  });
});
