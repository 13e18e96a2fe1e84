let waiting = 0;

function job() {
  busy(30);
  waiting--;
  $('progress').style.width = `${100 - waiting / 0.6}%`;
}

$('queue').addEventListener('click', function queue() {
  clearLog();
  for (; waiting < 60; waiting++) setTimeout(job, 0);
});

$('like').addEventListener('click', function like() {
  log(`liked ahead of ${waiting} jobs`);
});
