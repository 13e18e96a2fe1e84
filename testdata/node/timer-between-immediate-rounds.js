setImmediate(() => {
  setImmediate(() => console.log('immediate of the next round'));
  setTimeout(() => console.log('timeout'));
  for (const end = Date.now() + 5; Date.now() < end;);
});
setImmediate(() => console.log('immediate of this round'));
