// Runs a script on the clock of @sinonjs/fake-timers. Usage: node fake-timers.cjs SCRIPT
const names = ['setTimeout', 'clearTimeout', 'requestAnimationFrame'];
const clock = require('@sinonjs/fake-timers').createClock(0, Infinity);
const source = require('node:fs').readFileSync(process.argv[2], 'utf8');
new Function(...names, source)(...names.map((name) => clock[name]));
clock.runAllAsync();
