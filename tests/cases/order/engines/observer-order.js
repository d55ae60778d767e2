// engines: chromium firefox node; topic: observers run in the order of their first entry, or in the order that they registered
new PerformanceObserver(() => console.log('measures')).observe({ type: 'measure' });
new PerformanceObserver(() => console.log('marks')).observe({ type: 'mark' });
performance.mark('a');
performance.measure('b');
