async function sync() {
  for (const note of notes) {
    busy(10);
    await scheduler.yield();
  }
  count('syncs');
}

setInterval(sync, 2000);
