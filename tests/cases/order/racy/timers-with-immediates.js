// engines: node; runs: 60; topic: two 0 ms timers may fall due in different rounds
for (const n of [1, 2]) setTimeout(() => { console.log('timer', n); setImmediate(() => console.log('immediate', n)); }, 0);
setImmediate(() => { console.log('immediate'); setTimeout(() => console.log('timer 3'), 0); });
