const files = { 'film.mp4': 300, 'photo.png': 200, 'note.txt': 100 };

async function save(name) {
  await sleep(files[name]);
  log(`saved ${name}`);
}

$('each').addEventListener('click', async function each() {
  clearLog();
  Object.keys(files).forEach(async (name) => {
    await save(name);
  });
  log('all saved');
});

$('loop').addEventListener('click', async function loop() {
  clearLog();
  for (const name of Object.keys(files)) {
    await save(name);
  }
  log('all saved');
});
