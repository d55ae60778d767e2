// engines: node; runs: 60; topic: three requests to the thread pool, a timer and an immediate
const fs = require('fs');
fs.readFile(__filename, () => console.log('read'));
fs.stat(__filename, () => console.log('stat'));
fs.readdir(__dirname, () => console.log('list'));
setTimeout(() => console.log('timer'), 1);
setImmediate(() => console.log('immediate'));
