const SLICES = 200;

// Does 200 slices of 1 ms each, and tells how long a 10 ms timer had to wait.
function work(name, schedule) {
  return new Promise((resolve) => {
    const start = performance.now();
    let left = SLICES;
    setTimeout(() => console.log(`${name}: the 10 ms timer ran after ${Math.round(performance.now() - start)} ms`), 10);
    schedule(function slice() {
      for (const end = performance.now() + 1; performance.now() < end;);
      if (--left > 0) schedule(slice);
      else setTimeout(resolve, 20);
    });
  });
}

work('nextTick', process.nextTick).then(() => work('setImmediate', setImmediate));
