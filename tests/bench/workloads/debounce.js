// A thousand debouncers, each of which sets and clears its timer 500 times, with arguments.
const pending = [];
let rounds = 0, sum = 0;
const settle = (n) => { sum += n; if (n === 999) console.log(sum); };
(function round() {
  for (let i = 0; i < 1000; i++) {
    clearTimeout(pending[i]);
    pending[i] = setTimeout(settle, 200, i);
  }
  if (++rounds < 500) setImmediate(round);
})();
