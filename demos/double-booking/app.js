$('book').addEventListener('click', async () => {
  if (seats < 1) return;
  await pay(); // another click can run here
  seats--;
  showSeats();
});
