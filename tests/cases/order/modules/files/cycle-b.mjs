import { hoisted, late } from './cycle-a.mjs';
console.log('b runs', hoisted());
try { late; } catch (error) { console.log(error.name); }
