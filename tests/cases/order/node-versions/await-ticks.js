// engines: node node10; topic: awaiting a promise takes three microtasks in Node 10, and one since Node 12
class Sub extends Promise {}
const promise = Promise.resolve();
console.log('same', Promise.resolve(promise) === promise, promise.constructor === Promise, Sub.resolve().then() instanceof Sub, (async () => {})() instanceof Promise);
(async () => { await promise; console.log('awaited a promise'); })();
(async () => { await 0; console.log('awaited a value'); })();
Promise.all([promise]).then(() => console.log('all'));
[1, 2, 3, 4].reduce((p, n) => p.then(() => console.log('microtask', n)), promise);
