// engines: node node10; topic: a handler added by the unhandledRejection listener counts as late
process.on('unhandledRejection', (reason, promise) => { console.log('unhandled', reason); promise.catch(() => console.log('caught', reason)); });
process.on('rejectionHandled', () => console.log('handled late'));
Promise.reject('a');
Promise.reject('b');
setImmediate(() => console.log('immediate'));
