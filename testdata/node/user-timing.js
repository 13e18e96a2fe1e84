const { performance, PerformanceObserver } = require('perf_hooks');
new PerformanceObserver((list) => console.log('observed', list.getEntries().map((entry) => entry.name))).observe({ entryTypes: ['measure'] });
performance.mark('start');
setTimeout(() => {
  console.log(performance.measure('wait', 'start').duration >= 8, performance.eventLoopUtilization().utilization < 1);
  process.nextTick(() => console.log('tick'));
}, 10);
