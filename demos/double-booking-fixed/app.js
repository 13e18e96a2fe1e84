$('book').addEventListener('click', async () => {
  if (seats < 1) return;
  seats--;
  if (!(await pay()).ok) seats++;
  showSeats();
});
