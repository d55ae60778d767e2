// engines: chromium firefox; wait: 150; runs: 20; topic: an idle callback against a short timer and a frame, on a quiet page
setTimeout(() => {
  requestIdleCallback(() => console.log('idle'));
  setTimeout(() => console.log('timer'), 4);
  requestAnimationFrame(() => console.log('frame'));
}, 120);
