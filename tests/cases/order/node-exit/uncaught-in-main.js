// engines: node node10; topic: the main script throws, and a listener lets the loop go on
const busy = (ms) => { const end = Date.now() + ms; while (Date.now() < end); };
process.on('uncaughtException', (e) => console.log('caught', e.message));
setTimeout(() => console.log('timer'), 1);
setImmediate(() => console.log('immediate'));
Promise.resolve().then(() => console.log('promise'));
process.nextTick(() => console.log('tick'));
busy(10);
throw new Error('main');
