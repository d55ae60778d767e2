// engines: chromium firefox node; topic: microtasks run between two observers in a browser, and after both in Node
for (const name of ['first', 'second']) {
  new PerformanceObserver(() => {
    console.log(name);
    Promise.resolve().then(() => console.log(name, 'microtask'));
  }).observe({ type: 'mark' });
}
performance.mark('a');
