// engines: chromium firefox; topic: when the body of a constructed Response is ready
setTimeout(() => {
  new Response('text').text().then(() => console.log('body'));
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = () => console.log('message');
  port2.postMessage(0);
  Promise.resolve().then(() => console.log('microtask'));
}, 50);
