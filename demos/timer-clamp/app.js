function timers(next) {
  setTimeout(next, 0);
}

const channel = new MessageChannel();
function messages(next) {
  channel.port1.onmessage = next;
  channel.port2.postMessage(null);
}

function chain(schedule) {
  const waits = [];
  let asked = performance.now();
  schedule(function next() {
    waits.push(performance.now() - asked);
    asked = performance.now();
    if (waits.length < 30) schedule(next);
    else show(schedule.name, waits);
  });
}

function show(name, waits) {
  $('chart').innerHTML = waits
    .map((ms) => `<div style="height: ${2 + Math.min(ms, 5) * 15}px"></div>`)
    .join('');
  const clamped = waits.filter((ms) => ms >= 3.9).length;
  log(`${name}: ${clamped} of 30 waited 4 ms`);
}

for (const way of [timers, messages]) {
  // Starting after the click's frame keeps it out of the first wait.
  $(way.name).onclick = () => requestAnimationFrame(() => chain(way));
}
