// engines: chromium; topic: a long task is reported behind the tasks that it posted
new PerformanceObserver((list) => console.log(list.getEntries().map((entry) => entry.entryType).join()))
  .observe({ type: 'longtask' });
onmessage = () => console.log('message');
setTimeout(() => {
  postMessage(0, '*');
  setTimeout(() => console.log('timer'));
  for (const end = performance.now() + 70; performance.now() < end; );
  console.log('task');
}, 100);
