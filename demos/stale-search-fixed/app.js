let latest = 0;

$('query').addEventListener('input', async () => {
  const request = ++latest;
  const names = await search($('query').value);
  if (request === latest) show(names);
});
