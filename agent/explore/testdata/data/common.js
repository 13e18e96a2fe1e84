const $ = (id) => document.getElementById(id);
const get = async (name) => (await fetch(`../data/${name}.json`)).json();
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
function busy(ms) {
  for (const end = performance.now() + ms; performance.now() < end;);
}
