// engines: node node10; topic: readFile takes four trips round the loop, and stat or a missing file one
const fs = require('fs');
const busy = (ms) => { const end = Date.now() + ms; while (Date.now() < end); };
let round = 0;
(function next() { busy(15); if (round < 6) setImmediate(() => { round++; next(); }); })();
const seen = {};
fs.readFile(__filename, () => { seen.readFile = round; });
fs.stat(__filename, () => { seen.stat = round; });
fs.readFile(`${__filename}.missing`, (e) => { seen[e.code] = round; });
fs.promises.readFile(__filename).then(() => { seen.promise = round; });
busy(15);
process.on('exit', () => Object.keys(seen).sort().forEach((name) => console.log(name, seen[name])));
