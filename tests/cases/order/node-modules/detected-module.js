// engines: node; topic: a .js file with module syntax is a module, so its promises come before its ticks
process.nextTick(() => console.log('tick'));
Promise.resolve().then(() => console.log('promise'));
console.log(typeof require, String(this));
export {};
