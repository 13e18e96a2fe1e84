function sync() {
  for (const note of notes) busy(10);
  count('syncs');
}

setInterval(sync, 2000);
