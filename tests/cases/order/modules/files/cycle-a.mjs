import './cycle-b.mjs';
console.log('a runs');
export function hoisted() { return 'hoisted'; }
export let late = 1;
