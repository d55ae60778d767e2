// engines: node; topic: how many microtasks each promise of timers/promises and events takes
const timers = require('timers/promises');
const { EventEmitter, once, on } = require('events');
let count = 0;
const startCounting = () => { count = 0; let p = Promise.resolve(); for (let i = 0; i < 12; i++) p = p.then(() => count++); };
const after = (name) => () => console.log(name, count);
const rest = () => timers.setTimeout(1);
const aborting = (name, start) => {
  const controller = new AbortController();
  const done = start({ signal: controller.signal }).catch(after(name));
  setImmediate(() => { startCounting(); controller.abort(); });
  return done.then(rest);
};
(async () => {
  const emitter = new EventEmitter();
  const emitSoon = () => setImmediate(() => { startCounting(); emitter.emit('go'); });
  emitSoon(); await once(emitter, 'go').then(after('once')); await rest();
  emitSoon(); await on(emitter, 'go').next().then(after('on')); await rest();
  await aborting('aborted timeout', (options) => timers.setTimeout(1000, 0, options));
  await aborting('aborted immediate', (options) => timers.scheduler.wait(1000, options));
  await aborting('aborted interval', (options) => timers.setInterval(1000, 0, options).next());
  await aborting('aborted once', (options) => once(emitter, 'go', options));
  const beats = timers.setInterval(1);
  await beats.next(); await timers.setTimeout(30);
  startCounting(); await beats.next().then(after('missed beat')); await rest();
  startCounting(); await beats.return().then(after('return'));
})();
