// Helpers that the demo pages share.

const $ = (id) => document.getElementById(id);

// Writes a line to the console and to the page's list.
function log(text) {
  console.log(text);
  const item = document.createElement('li');
  item.textContent = text;
  $('log')?.append(item);
}

function clearLog() {
  $('log').replaceChildren();
}

// Stands in for real work: holds the thread for a time.
function busy(ms) {
  const end = performance.now() + ms;
  while (performance.now() < end);
}

// Stands in for a server: settles in a later task.
function sleep(ms) {
  return new Promise((resolve) => setTimeout(resolve, ms));
}
