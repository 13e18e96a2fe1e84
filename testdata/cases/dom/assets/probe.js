// Calls each function in turn, and logs its source with what it returned, resolved to or threw.
async function probe(...functions) {
  const show = (value) => JSON.stringify(value, (key, part) =>
    (typeof part === 'bigint' || part === undefined || Number.isNaN(part) ? `<${part}>` : part))
    .replace(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
  for (const f of functions) {
    const source = String(f).replace(/^(async )?\(\) => /, '').replace(/\s+/g, ' ').slice(0, 90);
    try {
      console.log(`${source} gives ${show(await f())}`);
    } catch (error) {
      console.log(`${source} throws ${error.name}`);
    }
  }
  console.log('done');
}

// The message of what f throws or rejects with.
async function message(f) {
  try { await f(); } catch (error) { return error.message; }
}
