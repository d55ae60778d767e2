// engines: node node10; topic: a delay out of range becomes 1 ms, with a warning on the next tick
process.on('warning', (warning) => console.log(warning.name, JSON.stringify(warning.message)));
for (const delay of [2 ** 31, Infinity, -1, -2, NaN, 'soon', null]) setTimeout(() => console.log('timer', String(delay)), delay);
process.nextTick(() => console.log('tick'));
console.log('sync');
