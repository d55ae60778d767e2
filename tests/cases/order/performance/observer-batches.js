// engines: chromium firefox node; topic: an observer gets all of a task's entries at once, sorted, after the microtasks
const names = (entries) => entries.map((entry) => entry.name).join();
new PerformanceObserver((list) => {
  console.log('observed', names(list.getEntries()));
  if (list.getEntriesByName('late').length) performance.mark('from the callback');
}).observe({ entryTypes: ['mark', 'measure'] });
performance.mark('late', { startTime: 30 });
performance.mark('early', { startTime: 10 });
Promise.resolve().then(() => {
  performance.measure('middle', { start: 20, end: 25 });
  console.log('microtask');
});
console.log('script');
