// engines: chromium firefox; topic: a synchronous request holds up timers and microtasks
setTimeout(() => console.log('timer'));
Promise.resolve().then(() => console.log('microtask'));
const request = new XMLHttpRequest();
request.onreadystatechange = () => console.log('state', request.readyState);
request.onloadstart = request.onprogress = request.onload = request.onloadend = (event) => console.log(event.type);
request.open('GET', 'files/hello.txt', false);
request.send();
console.log('returned', request.responseText);
