// engines: chromium firefox; topic: abort() rejects without a task, after the signal's listeners have run
const controller = new AbortController();
fetch('files/hello.txt', { signal: controller.signal }).catch((error) => console.log('rejected', error.name));
controller.signal.onabort = () => {
  console.log('abort event');
  queueMicrotask(() => console.log('microtask'));
};
controller.abort();
setTimeout(() => console.log('timer'));
console.log('script');
