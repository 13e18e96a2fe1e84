const pages = [1, 2, 3, 4, 5, 6];

async function sequential() {
  for (const page of pages) await load(page);
}

async function parallel() {
  await Promise.all(pages.map(load));
}

async function bounded() {
  const waiting = [...pages];
  async function drain() {
    while (waiting.length) await load(waiting.shift());
  }
  await Promise.all([drain(), drain()]);
}

let began;
const elapsed = () => performance.now() - began;

// miniagent answers ?delay=200 after 200 ms. A real server may be quicker.
async function load(page) {
  const start = elapsed();
  await fetch(`page.json?n=${page}&delay=200`);
  const bar = document.createElement('div');
  bar.className = 'request';
  bar.style.marginLeft = `${start / 13}%`;
  bar.style.width = `${(elapsed() - start) / 13}%`;
  bar.textContent = page;
  $('chart').append(bar);
}

for (const way of [sequential, parallel, bounded]) {
  $(way.name).addEventListener('click', async () => {
    $('chart').replaceChildren();
    began = performance.now();
    await way();
    log(`${way.name}: ${elapsed().toFixed(0)} ms`);
  });
}
