// engines: node; topic: the error of a main module is a rejection, which lets a few microtasks run first
process.on('uncaughtException', (e, origin) => console.log('caught', origin));
process.nextTick(() => console.log('tick'));
[1, 2, 3, 4, 5, 6].reduce((p, n) => p.then(() => console.log('microtask', n)), Promise.resolve());
throw new Error('module');
