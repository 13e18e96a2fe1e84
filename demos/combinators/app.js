async function mirror(name, ms, works) {
  await sleep(ms);
  if (!works) throw new Error(`${name} is down`);
  return name;
}

$('ask').addEventListener('click', function ask() {
  clearLog();
  const mirrors = [
    mirror('north', 100, false),
    mirror('east', 200, true),
    mirror('west', 300, true),
  ];

  Promise.allSettled(mirrors).then((results) =>
    log(`allSettled: ${results.map((r) => r.status).join(', ')}`));
  Promise.any(mirrors).then((name) => log(`any: ${name}`));
  Promise.race(mirrors).catch((e) => log(`race: ${e.message}`));
  Promise.all(mirrors).catch((e) => log(`all: ${e.message}`));
});
