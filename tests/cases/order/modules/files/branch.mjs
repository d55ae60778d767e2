import './leaf.mjs';
console.log('branch runs');
