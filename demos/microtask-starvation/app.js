function count(name, schedule, steps) {
  let done = 0;
  let frames = 0;
  requestAnimationFrame(function frame() {
    frames++;
    if (done < steps) requestAnimationFrame(frame);
  });

  schedule(function step() {
    busy(5);
    $('count').textContent = ++done;
    if (done < steps) schedule(step);
    else log(`${name}: ${frames} frames while counting`);
  });
}

const microtask = (step) => queueMicrotask(step);
const task = (step) => scheduler.postTask(step);

$('micro').onclick = () => count('microtasks', microtask, 200);
$('tasks').onclick = () => count('tasks', task, 200);
$('endless').onclick = () => count('endless', microtask, Infinity);
