// engines: chromium firefox; wait: 150; runs: 20; topic: two frames in a row against timers of 0 and 20 ms
requestAnimationFrame(() => {
  console.log('frame 1');
  setTimeout(() => console.log('zero'), 0);
  requestAnimationFrame(() => console.log('frame 2'));
});
setTimeout(() => console.log('twenty'), 20);
