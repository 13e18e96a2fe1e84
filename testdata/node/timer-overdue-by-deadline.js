for (const delay of [90, 30, 60]) setTimeout(() => console.log(delay), delay);
for (const end = Date.now() + 120; Date.now() < end;);
