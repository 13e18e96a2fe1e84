const notes = Array.from({ length: 40 }, (_, i) => `Note ${i + 1}`);

const count = (id) => $(id).textContent++;

$('like').addEventListener('click', () => count('likes'));
