// engines: node; topic: observers are called from an immediate, which the first entry sets
new PerformanceObserver(() => {
  console.log('observer');
  process.nextTick(() => console.log('tick'));
}).observe({ type: 'mark' });
setImmediate(() => console.log('immediate before'));
performance.mark('a');
setImmediate(() => console.log('immediate after'));
performance.mark('b');
