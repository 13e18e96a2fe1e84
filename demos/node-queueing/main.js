// One loop serves requests that arrive at random and take 10 ms each. That is
// an M/D/1 queue, whose mean wait is service × load / (2 × (1 − load)).
const SERVICE_MS = 10;
const EXPERIMENTS = [
  { perSecond: 50, requests: 2000 },
  { perSecond: 80, requests: 4000 },
  { perSecond: 95, requests: 8000 },
  { perSecond: 99, requests: 8000 },
];

let seed = 43;
const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;

// Exponential gaps, scaled so that the whole run has exactly the rate asked for.
function arrivalTimes({ perSecond, requests }) {
  let sum = 0;
  const times = Array.from({ length: requests }, () => (sum -= Math.log(random())));
  return times.map((time) => (time / sum) * (requests / perSecond) * 1000);
}

function spinUntil(time) {
  while (performance.now() < time);
}

function measure(experiment) {
  return new Promise((resolve) => {
    const arrivals = arrivalTimes(experiment);
    const origin = performance.now() + 200;
    let served = 0;
    let waited = 0;
    let worked = 0;
    function serve() {
      const arrival = origin + arrivals[served];
      spinUntil(arrival); // timers count whole milliseconds, so this one may be early
      const start = performance.now();
      spinUntil(start + SERVICE_MS);
      waited += start - arrival;
      worked += performance.now() - start;
      if (++served === arrivals.length) resolve({ wait: waited / served, service: worked / served });
    }
    for (const arrival of arrivals) setTimeout(serve, origin + arrival - performance.now());
  });
}

(async () => {
  const column = (value, digits) => value.toFixed(digits).padStart(9);
  console.log('    req/s  service  formula     wait  (ms)');
  for (const experiment of EXPERIMENTS) {
    const { wait, service } = await measure(experiment);
    const load = (experiment.perSecond * service) / 1000;
    const formula = (service * load) / (2 * (1 - load));
    const bar = '█'.repeat(Math.min(60, Math.ceil(wait / 10)));
    console.log(`${column(experiment.perSecond, 0)}${column(service, 2)}${column(formula, 1)}${column(wait, 1)}  ${bar}`);
  }
})();
