// engines: chromium firefox; topic: abort() fires its events before it returns
const request = new XMLHttpRequest();
request.onreadystatechange = request.onabort = request.onload = request.onloadend =
  (event) => console.log(event.type, request.readyState, request.status);
request.open('GET', 'files/hello.txt');
request.send();
request.abort();
console.log('returned', request.readyState);
