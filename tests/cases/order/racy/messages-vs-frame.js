// engines: chromium firefox; wait: 150; runs: 20; topic: a frame and a 2 ms timer among a chain of slow messages
const { port1, port2 } = new MessageChannel();
port1.onmessage = ({ data }) => {
  console.log('message', data);
  for (const end = Date.now() + 3; Date.now() < end;);
  if (data < 3) port2.postMessage(data + 1);
};
setTimeout(() => {
  port2.postMessage(1);
  setTimeout(() => console.log('timer'), 2);
  requestAnimationFrame(() => console.log('frame'));
}, 40);
