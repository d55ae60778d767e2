// engines: node node10; topic: newListener comes before the listener is added, and removeListener after it has gone
const EventEmitter = require('events');
function Old() { EventEmitter.call(this); }
Object.setPrototypeOf(Old.prototype, EventEmitter.prototype);
const emitter = new Old();
emitter.on('removeListener', (name, f) => console.log('removed', name, (f.listener || f).name, emitter.listenerCount(name)));
emitter.on('newListener', (name, f) => console.log('adding', name, f.name, emitter.listenerCount(name)));
function a() { console.log('a', this === emitter); }
function b() { console.log('b'); emitter.emit('go'); }
emitter.on('go', a).prependOnceListener('go', b);
console.log(emitter.listeners('go').map((f) => f.name).join(), emitter.rawListeners('go')[0].listener.name);
emitter.emit('go');
console.log(emitter.eventNames().join());
emitter.on('go', function c() {}).removeAllListeners();
console.log(emitter.eventNames().length, emitter.emit('go'));
process.on('warning', (warning) => console.log(warning.name));
for (let i = 0; i < 13; i++) emitter.on('many', a);
try { emitter.emit('error', 'text'); } catch (e) { console.log(e.code, e.message); }
