// engines: node; topic: with no unhandledRejection listener, a rejection becomes an uncaught exception
process.on('uncaughtExceptionMonitor', (e, origin) => console.log('monitor', origin));
process.on('uncaughtException', (e, origin) => console.log('caught', e.code ?? e.message, origin));
process.on('warning', (warning) => console.log(warning.name));
Promise.reject(new Error('an error'));
const late = Promise.reject(42);
setImmediate(() => late.catch(() => console.log('handled late')));
