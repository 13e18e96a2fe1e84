process.on('warning', () => {});
for (const delay of [1, 0, -5, NaN, undefined, '1', 1.9, 2 ** 31]) setTimeout(() => console.log(String(delay)), delay);
