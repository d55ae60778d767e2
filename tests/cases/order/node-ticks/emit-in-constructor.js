// engines: node node10; topic: an event from a constructor reaches listeners only if it waits for the next tick
const EventEmitter = require('events');
class Early extends EventEmitter { constructor() { super(); this.emit('ready', 'early'); } }
class Late extends EventEmitter { constructor() { super(); process.nextTick(() => this.emit('ready', 'late')); } }
new Early().on('ready', console.log);
new Late().on('ready', console.log);
process.stdout.write('written\n', () => console.log('write callback'));
Promise.resolve().then(() => console.log('promise'));
console.log('sync');
