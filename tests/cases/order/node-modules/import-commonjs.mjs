// engines: node; topic: a CommonJS file that a module imports runs in its turn, and its ticks follow the promises
import a, { done } from './files/a.js';
import { name } from './files/folder/index.js';
import process, { nextTick } from 'node:process';
import EventEmitter, { once } from 'events';
nextTick(() => console.log('main tick'));
console.log(a.done, done, name, process === globalThis.process, once === EventEmitter.once, typeof require);
