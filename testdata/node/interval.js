let runs = 0;
const interval = setInterval((label) => {
  console.log(label, ++runs);
  setImmediate(() => console.log('immediate'));
  if (runs === 3) clearInterval(interval);
}, 10, 'interval');
