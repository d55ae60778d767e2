// engines: node node10; topic: a server and its sockets hold the loop only while they are referenced
const net = require('net');
process.on('exit', () => console.log('exit', server.listening));
const server = net.createServer((peer) => { peer.unref(); peer.write('hello'); }).listen(0, '127.0.0.1', () => {
  const socket = net.connect(server.address().port, '127.0.0.1');
  socket.on('data', (data) => { console.log(data.toString()); socket.unref(); server.unref(); });
});
