$('query').addEventListener('input', async () => {
  const names = await search($('query').value);
  show(names); // even if a later search has been answered
});
