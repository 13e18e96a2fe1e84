let seats = 1;

// Stands in for a payment service.
const pay = () => fetch('../double-booking/paid.json?delay=80');

function showSeats() {
  $('seats').textContent = seats;
  $('seats').className = seats < 0 ? 'figure bad' : 'figure';
}
