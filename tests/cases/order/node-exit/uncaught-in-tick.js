// engines: node node10; topic: a tick that throws puts off the ticks behind it
const busy = (ms) => { const end = Date.now() + ms; while (Date.now() < end); };
process.on('uncaughtException', (e) => console.log('caught', e.message));
setTimeout(() => {
  Promise.resolve().then(() => console.log('promise'));
  process.nextTick(() => { throw new Error('tick'); });
  process.nextTick(() => console.log('second tick'));
}, 5);
setTimeout(() => console.log('second timer'), 5);
busy(20);
