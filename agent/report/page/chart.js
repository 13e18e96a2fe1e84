'use strict';
// Draws the flame chart. All text from the page goes through the canvas or textContent.
const data = JSON.parse(document.getElementById('data').textContent);
const canvas = document.querySelector('canvas');
const tip = document.getElementById('tip');
const pen = canvas.getContext('2d');
const ROW = 19, RULER = 22, HEADING = 24, MAX_DEPTH = 40, BAR_INK = '#1b2130';

// Every box has a start, a duration, a y, a class, a label and a detail.
const boxes = [];
const headings = [];
let height = RULER;

function addLane(name, rows) {
  headings.push({ name, y: height + 16 });
  const top = height + HEADING;
  height = top + rows * ROW + 4;
  return top;
}

if (data.interactions.length) {
  const y = addLane('Interactions', 1);
  for (const i of data.interactions) {
    let start = i.startTime;
    const detail = `${i.type} on ${i.target}, ${i.duration} ms in all`;
    const phases = [['delay', 'Input delay', i.inputDelay], ['processing', 'Processing', i.processingDuration], ['presentation', 'Presentation', i.presentationDelay]];
    for (const [kind, label, duration] of phases) {
      if (duration || kind === 'processing') boxes.push({ start, duration, y, class: kind, label, detail });
      start += duration;
    }
  }
}
const depths = data.threads.map(() => 0);
for (const [, , thread, depth] of data.bars) depths[thread] = Math.max(depths[thread], Math.min(depth, MAX_DEPTH));
const tops = data.threads.map((name, thread) => addLane(name, depths[thread] + 1));
for (const [start, duration, thread, depth, kind] of data.bars) {
  if (depth <= MAX_DEPTH) boxes.push({ start, duration, y: tops[thread] + depth * ROW, ...data.kinds[kind] });
}

const end = data.interactions.reduce((last, i) => Math.max(last, i.startTime + i.duration), Math.max(data.end, 1)) * 1.01;
let from = 0, span = end;
const xOf = (time) => (time - from) / span * canvas.clientWidth;
const timeAt = (x) => from + x / canvas.clientWidth * span;
const format = (ms) => `${Number(ms.toFixed(ms < 10 ? 3 : 1))} ms`;

function show(start, length) {
  span = Math.min(Math.max(length, 0.02), end);
  from = Math.min(Math.max(start, 0), end - span);
  draw();
}

const fit = (start, length) => show(start - length * 0.08, length * 1.16);

function zoom(factor, time) {
  const scale = Math.min(Math.max(span * factor, 0.02), end) / span;
  show(time - (time - from) * scale, span * scale);
}

function draw() {
  const width = canvas.clientWidth;
  const theme = getComputedStyle(canvas), colours = {};
  const colour = (name) => (colours[name] ??= theme.getPropertyValue(`--${name}`));
  canvas.style.height = `${height}px`;
  canvas.width = width * devicePixelRatio;
  canvas.height = height * devicePixelRatio;
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.font = '11px system-ui, sans-serif';

  const rough = span / width * 100, power = 10 ** Math.floor(Math.log10(rough));
  const step = power * [1, 2, 5, 10].find((n) => n * power >= rough);
  for (let tick = Math.ceil(from / step); tick * step < from + span; tick++) {
    const x = Math.round(xOf(tick * step));
    pen.fillStyle = colour('line');
    pen.fillRect(x, 0, 1, height);
    pen.fillStyle = colour('quiet');
    pen.fillText(`${Number((tick * step).toFixed(3))} ms`, x + 4, 12);
  }

  const drawnTo = new Map(); // for each row, so that boxes within one pixel are drawn once
  for (const box of boxes) {
    const left = Math.max(xOf(box.start), 0), right = Math.min(xOf(box.start + box.duration), width);
    if (right < 0 || left > width || (right - left < 1 && right < drawnTo.get(box.y))) continue;
    drawnTo.set(box.y, Math.max(right, left + 1));
    pen.fillStyle = colour(box.class);
    pen.fillRect(left, box.y, Math.max(right - left - 0.5, 0.7), ROW - 1);
    if (right - left < 28) continue;
    pen.save();
    pen.beginPath();
    pen.rect(left, box.y, right - left - 4, ROW);
    pen.clip();
    pen.fillStyle = BAR_INK;
    pen.fillText(box.label, left + 4, box.y + 13);
    pen.restore();
  }

  pen.font = '600 12px system-ui, sans-serif';
  pen.fillStyle = colour('ink');
  for (const { name, y } of headings) pen.fillText(name, 4, y);
}

const boxAt = ({ offsetX: x, offsetY: y }) =>
  boxes.findLast((box) => y >= box.y && y < box.y + ROW && x >= xOf(box.start) - 1 && x <= xOf(box.start + box.duration) + 1);

canvas.addEventListener('pointerdown', (event) => canvas.setPointerCapture(event.pointerId));
canvas.addEventListener('pointerleave', () => { tip.hidden = true; });
canvas.addEventListener('pointermove', (event) => {
  if (event.buttons) show(from - event.movementX / canvas.clientWidth * span, span);
  const box = !event.buttons && boxAt(event);
  tip.hidden = !box;
  if (!box) return;
  tip.textContent = `${box.label}\n${format(box.duration)} at ${format(box.start)}\n${box.detail}`.trim();
  tip.style.left = '0';
  tip.style.left = `${Math.max(0, Math.min(event.offsetX + 12, canvas.clientWidth - tip.offsetWidth))}px`;
  tip.style.top = `${box.y + ROW + 6}px`;
});
canvas.addEventListener('dblclick', (event) => {
  const box = boxAt(event);
  if (box) fit(box.start, box.duration);
});
canvas.addEventListener('wheel', (event) => {
  if (event.deltaY > 0 && span === end) return; // nothing left to zoom out, so the page scrolls
  event.preventDefault();
  from += event.deltaX / canvas.clientWidth * span;
  zoom(1.002 ** event.deltaY, timeAt(event.offsetX));
}, { passive: false });
canvas.addEventListener('keydown', ({ key }) => {
  const factor = { w: 0.7, s: 1 / 0.7 }[key], shift = { a: -0.2, d: 0.2, ArrowLeft: -0.2, ArrowRight: 0.2 }[key];
  if (factor) zoom(factor, from + span / 2);
  if (shift) show(from + shift * span, span);
});

const showSlowest = () => fit(data.focus.startTime, Math.max(data.focus.duration, 16));
document.getElementById('whole').addEventListener('click', () => show(0, end));
document.getElementById('slowest')?.addEventListener('click', showSlowest);
for (const frame of document.querySelectorAll('#filmstrip button')) {
  frame.addEventListener('click', () => {
    show(frame.dataset.time - 80, 100);
    canvas.scrollIntoView({ block: 'nearest', behavior: 'smooth' });
  });
}
addEventListener('resize', draw);
matchMedia('(prefers-color-scheme: dark)').addEventListener('change', draw);
if (data.focus) showSlowest(); else draw();
