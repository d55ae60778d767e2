// engines: node; runs: 60; topic: a 1 ms timer among a chain of immediates
const seen = [];
setTimeout(() => seen.push('T'), 1);
const hop = (n) => { seen.push(n); if (n < 5) setImmediate(hop, n + 1); };
setImmediate(hop, 1);
process.on('exit', () => console.log(seen.join(' ')));
