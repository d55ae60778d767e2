// engines: node; topic: a file's stream gives one chunk in each poll phase
const stream = require('fs').createReadStream(__filename, { encoding: 'utf8', end: 9, highWaterMark: 4 });
for (const name of ['open', 'ready', 'data', 'end', 'close']) {
  stream.on(name, (chunk) => {
    console.log(name, name === 'data' ? JSON.stringify(chunk) : '');
    process.nextTick(() => console.log('tick after', name));
    if (name === 'open' || name === 'data' && chunk.length === 4) setImmediate(() => console.log('immediate after', name));
  });
}
