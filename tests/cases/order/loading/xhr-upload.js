// engines: chromium firefox; topic: the upload ends before the headers come
const request = new XMLHttpRequest();
for (const type of ['loadstart', 'progress', 'load', 'loadend']) {
  request.upload.addEventListener(type, (event) => console.log('upload', type, event.loaded, event.total));
}
request.onreadystatechange = () => console.log('state', request.readyState, request.status);
request.open('POST', 'files/hello.txt');
request.send('abc');
console.log('sent');
