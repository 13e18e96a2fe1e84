// Each read comes after a write, so each needs a new layout.
function interleaved(bars) {
  for (const bar of bars) {
    const width = bar.offsetWidth;
    bar.style.width = `${shrink(width)}px`;
  }
}

// All reads, then all writes: one layout, in the frame.
function batched(bars) {
  const widths = bars.map((bar) => bar.offsetWidth);
  bars.forEach((bar, i) => {
    bar.style.width = `${shrink(widths[i])}px`;
  });
}

// A transform moves no other box, so no layout is needed.
function transform(bars) {
  for (const bar of bars) {
    bar.style.transform = `scaleX(${shrink(100) / 100})`;
  }
}

const shrink = (width) => Math.max(8, width * (0.6 + 0.35 * Math.random()));

for (const way of [interleaved, batched, transform]) {
  $(way.name).addEventListener('click', () => {
    const began = performance.now();
    way([...$('chart').children]);
    const took = (performance.now() - began).toFixed(0);
    $('status').textContent = `${$('size').value} bars, ${way.name}: ${took} ms of script`;
    console.log(`${way.name}: ${took} ms`);
  });
}

function build() {
  $('chart').innerHTML = '<div class="bar"></div>'.repeat($('size').value);
  $('status').textContent = `${$('size').value} bars`;
}
$('size').addEventListener('input', build);
build();
