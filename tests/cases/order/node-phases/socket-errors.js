// engines: node node10; topic: EADDRINUSE comes on the next tick, and ECONNREFUSED in the poll phase, with close behind the immediates
const net = require('net');
const server = net.createServer().listen(0, () => {
  const { port } = server.address();
  net.createServer().listen(port).on('error', (e) => {
    console.log(e.code, e.syscall);
    server.close();
    net.connect(port, '127.0.0.1')
      .on('error', (refusal) => { console.log(refusal.code, refusal.syscall); setImmediate(() => console.log('immediate')); })
      .on('close', (hadError) => console.log('close', hadError));
  });
  Promise.resolve().then(() => console.log('promise'));
});
