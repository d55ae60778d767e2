// engines: node; topic: the life of a connection, as its client sees it
const net = require('net');
const server = net.createServer((peer) => { peer.pipe(peer); server.close(); });
server.listen(0, '127.0.0.1', () => {
  const socket = net.connect(server.address().port, '127.0.0.1').setEncoding('utf8');
  for (const name of ['connect', 'ready', 'data', 'finish', 'end', 'close']) {
    socket.on(name, (value) => { console.log(name, String(value)); process.nextTick(() => console.log('tick after', name)); });
  }
  socket.write('hello', () => console.log('written'));
  socket.once('data', () => { socket.end(); setImmediate(() => console.log('immediate')); });
});
