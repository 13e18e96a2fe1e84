// A calibration page declares many workloads, and its query string names the one to run.
// prepare runs at load, and returns the work for a click on #go.
document.head.insertAdjacentHTML('beforeend', '<style>body { font-family: Arial; }</style>');
document.body.insertAdjacentHTML('afterbegin', '<p><button id="go">Go</button> <span id="state">Ready</span></p><div id="root"></div>');
const root = document.getElementById('root');

function workload(name, prepare) {
  if (location.search !== `?${name}`) return;
  const work = prepare();
  document.getElementById('go').addEventListener('click', () => {
    window.result = work();
    document.getElementById('state').textContent = 'Done';
  });
}

let seed = 7;
const random = (below) => (seed = seed * 48271 % 2147483647) % below;
const pick = (list) => list[random(list.length)];
const times = (length, make) => Array.from({ length }, (_, i) => make(i));
const SYLLABLES = ['an', 'ber', 'co', 'dal', 'e', 'fin', 'gro', 'hu', 'ix', 'lem', 'mo', 'nar', 'pi', 'ros', 'tu', 'ven'];
const word = () => times(1 + random(3), () => pick(SYLLABLES)).join('');
const words = (count) => times(count, word).join(' ');
const prose = (sentences) => times(sentences, () => `${words(5 + random(9))}.`).join(' ');
const people = (count) => times(count, (id) => ({
  id, name: `${word()} ${word()}`, city: `City ${random(50)}`, age: 18 + random(60), balance: random(1000000) / 100, tags: times(random(4), word),
}));
const css = (text) => document.head.insertAdjacentHTML('beforeend', `<style>${text}</style>`);
const markup = (count, row) => times(count, row).join('');
const show = (html) => { root.innerHTML = html; return root.firstElementChild; };
const all = (selector) => [...root.querySelectorAll(selector)];
