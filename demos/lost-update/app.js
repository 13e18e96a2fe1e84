let balance;

async function racy(who) {
  const seen = balance;
  log(`${who} reads ${seen}`);
  await sleep(100); // other code runs here
  balance = seen + 10;
  log(`${who} writes ${balance}`);
}

async function safe(who) {
  await sleep(100);
  balance += 10; // nothing can run in between
  log(`${who} writes ${balance}`);
}

for (const deposit of [racy, safe]) {
  $(deposit.name).addEventListener('click', async () => {
    clearLog();
    balance = 100;
    await Promise.all([deposit('A'), deposit('B')]);
    log(`balance ${balance}`);
    $('balance').textContent = balance;
    $('balance').className = `figure ${balance === 120 ? 'good' : 'bad'}`;
  });
}
