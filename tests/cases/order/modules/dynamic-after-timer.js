// engines: chromium firefox; topic: import() takes longer than microtasks and a zero timer
setTimeout(() => {
  import('./files/leaf.mjs').then((module) => console.log('imported', module.default));
  setTimeout(() => console.log('timer'));
  Promise.resolve().then(() => console.log('microtask'));
  console.log('script');
}, 50);
