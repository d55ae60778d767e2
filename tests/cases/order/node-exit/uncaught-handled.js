// engines: node node10; topic: with an uncaughtException listener, the next callback of the batch runs before the thrower's ticks
const busy = (ms) => { const end = Date.now() + ms; while (Date.now() < end); };
process.on('uncaughtException', (e) => console.log('caught', e.message));
const fail = (name) => () => { process.nextTick(() => console.log('tick of', name)); throw new Error(name); };
setTimeout(fail('timer'), 5);
setTimeout(() => { console.log('second timer'); setImmediate(fail('immediate')); setImmediate(() => console.log('second immediate')); }, 5);
busy(20);
