const CHUNKS = 60;

async function inChunks(pause) {
  for (let done = 1; done <= CHUNKS; done++) {
    busy(10);
    showProgress(done);
    if (pause) await pause();
  }
}

const blocking = () => inChunks(null);

const timer = () => inChunks(() => sleep(0));

const channel = new MessageChannel();
const message = () => inChunks(() => new Promise((resolve) => {
  channel.port1.onmessage = resolve;
  channel.port2.postMessage(null);
}));

const yielding = () => inChunks(() => scheduler.yield());

const worker = () => new Promise((resolve) => {
  const thread = new Worker('worker.js');
  thread.postMessage(CHUNKS);
  thread.onmessage = ({ data: done }) => {
    showProgress(done);
    if (done < CHUNKS) return;
    thread.terminate();
    resolve();
  };
});

function showProgress(done) {
  $('progress').style.width = `${(100 * done) / CHUNKS}%`;
}

for (const way of [blocking, timer, message, yielding, worker]) {
  $(way.name).addEventListener('click', async () => {
    const began = performance.now();
    $('typing').focus();
    await way();
    log(`${way.name}: ${(performance.now() - began).toFixed(0)} ms`);
  });
}
