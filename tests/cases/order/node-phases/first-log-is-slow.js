// engines: node; topic: the first console.log takes several milliseconds, so a timer set before it beats an immediate
setImmediate(() => console.log('immediate'));
setTimeout(() => console.log('timer'), 0);
console.log('sync');
