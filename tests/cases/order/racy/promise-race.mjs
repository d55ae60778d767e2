// engines: node; runs: 60; topic: a file read through promises against a 2 ms sleep
import { readFile } from 'node:fs/promises';
import { setTimeout as sleep, setImmediate as turn } from 'node:timers/promises';
readFile(new URL(import.meta.url)).then(() => console.log('read'));
sleep(2).then(() => console.log('slept'));
await turn();
console.log('turned');
