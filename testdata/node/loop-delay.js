const histogram = require('perf_hooks').monitorEventLoopDelay({ resolution: 10 });
console.log(histogram.enable(), histogram.enable());
setTimeout(() => {
  for (const end = Date.now() + 100; Date.now() < end;);
  setTimeout(() => {
    console.log(histogram.disable(), histogram.max >= 95e6, histogram.min <= histogram.mean, histogram.percentile(100) >= 95e6);
  }, 50);
}, 100);
