// Stands in for a search service.
async function search(query) {
  const response = await fetch(`../stale-search/fruit.json?q=${encodeURIComponent(query)}&delay=30`);
  return (await response.json()).filter((name) => name.startsWith(query));
}

function show(names) {
  $('results').replaceChildren(...names.map((name) => Object.assign(document.createElement('li'), { textContent: name })));
}
