let runs = 0;
const timer = setTimeout(function () {
  console.log('run', ++runs, this === timer);
  if (runs < 3) timer.refresh();
}, 5);
