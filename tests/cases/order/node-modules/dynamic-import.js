// engines: node; topic: import() reads and runs a file within microtasks, ahead of every phase
setImmediate(() => console.log('immediate'));
import('./files/ticking.mjs').then(() => console.log('imported'));
import('node:events').then(({ once }) => { globalThis.once = once; });
process.nextTick(() => console.log('tick'));
Promise.resolve().then(() => console.log('promise'));
setImmediate(() => console.log(typeof once));
