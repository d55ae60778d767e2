// engines: chromium firefox node; topic: what one observer does to the next, within their task
let once = true;
const watch = (name, then) => {
  const observer = new PerformanceObserver((list) => {
    console.log(name, list.getEntries().map((entry) => entry.name).join());
    then?.();
  });
  observer.observe({ type: 'mark' });
  return observer;
};
watch('first', () => {
  if (once) performance.mark('b');
  once = false;
  third.disconnect();
});
watch('second');
const third = watch('third');
performance.mark('a');
