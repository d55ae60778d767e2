// engines: chromium firefox; topic: the events of a request, with a checkpoint after each that the loop fires
const request = new XMLHttpRequest();
for (const type of ['readystatechange', 'loadstart', 'progress', 'load', 'error', 'abort', 'loadend']) {
  request.addEventListener(type, (event) => {
    console.log(type, request.readyState, request.status, event.loaded);
    queueMicrotask(() => console.log('microtask of', type));
  });
}
request.open('GET', 'files/hello.txt');
request.send();
console.log('sent');
