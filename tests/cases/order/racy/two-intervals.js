// engines: chromium firefox node; wait: 150; runs: 20; topic: intervals of 4 and 6 ms
let a = 0, b = 0;
const four = setInterval(() => { console.log('four', ++a); if (a === 3) clearInterval(four); }, 4);
const six = setInterval(() => { console.log('six', ++b); if (b === 2) clearInterval(six); }, 6);
