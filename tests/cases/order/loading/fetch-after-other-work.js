// engines: chromium firefox; topic: a response comes after microtasks and a zero timer, and before a later timer
setTimeout(() => console.log('timer'));
fetch('files/data.json').then((response) => {
  console.log('response', response.status);
  return response.json();
}).then((data) => console.log('body', data.name));
Promise.resolve().then(() => console.log('microtask'));
setTimeout(() => console.log('late timer'), 200);
console.log('script');
