const start = performance.now();
(function again(left) {
  if (left > 0) setTimeout(again, 0, left - 1);
  else console.log('took at least 1 ms each', performance.now() - start >= 45);
})(50);
