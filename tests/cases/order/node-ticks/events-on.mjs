// engines: node; topic: events.on() keeps the events that come between two awaits, and an error ends it after them
import { EventEmitter, on } from 'node:events';
const emitter = new EventEmitter();
process.nextTick(() => { for (const n of [1, 2, 3]) emitter.emit('go', n, 'x'); emitter.emit('error', new Error('over')); console.log('emitted'); });
try {
  for await (const [n, x] of on(emitter, 'go')) console.log(n, x);
} catch (e) {
  console.log(e.message, emitter.listenerCount('go'), emitter.listenerCount('error'));
}
