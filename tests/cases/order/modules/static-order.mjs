// engines: chromium firefox; topic: imports run first, depth first, and each once
console.log('main runs');
import './files/branch.mjs';
import './files/leaf.mjs';
import './files/cycle-a.mjs';
