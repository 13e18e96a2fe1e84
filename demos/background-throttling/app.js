let ticks, frames, since;

function restart() {
  [ticks, frames, since] = [0, 0, performance.now()];
}

function report(state) {
  const seconds = ((performance.now() - since) / 1000).toFixed(1);
  log(`${state} ${seconds} s: ${ticks} ticks, ${frames} frames`);
  restart();
}

$('start').onclick = async function start() {
  restart();
  $('start').disabled = true;
  document.onvisibilitychange = () =>
    report(document.hidden ? 'visible' : 'hidden');

  const interval = setInterval(() => {
    $('ticks').textContent = ++ticks;
  }, 100);
  let frame = requestAnimationFrame(function draw() {
    $('frames').textContent = ++frames;
    frame = requestAnimationFrame(draw);
  });

  await sleep(8000);
  clearInterval(interval);
  cancelAnimationFrame(frame);
  report(document.visibilityState);
  document.onvisibilitychange = null;
  $('start').disabled = false;
};
