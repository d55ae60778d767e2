// engines: chromium firefox node; topic: Node calls an observer that has no entries, and a browser does not
const watch = (name, options) => {
  const observer = new PerformanceObserver((list) => console.log(name, list.getEntries().length));
  observer.observe(options);
  return observer;
};
const taken = watch('taken', { type: 'mark' });
const disconnected = watch('disconnected', { type: 'mark' });
performance.mark('a');
watch('buffered', { type: 'mark', buffered: true });
watch('too late', { type: 'mark' });
watch('nothing buffered', { type: 'measure', buffered: true });
console.log('took', taken.takeRecords().length);
disconnected.disconnect();
