// engines: chromium firefox; topic: the observers' task takes its place in the queue at the first entry
new PerformanceObserver(() => console.log('observer')).observe({ type: 'mark' });
onmessage = (event) => console.log(event.data);
setTimeout(() => {
  postMessage('message before', '*');
  performance.mark('a');
  postMessage('message after', '*');
  setTimeout(() => console.log('timer after'));
  performance.mark('b');
}, 100);
