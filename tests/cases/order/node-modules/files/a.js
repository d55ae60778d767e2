exports.done = false;
console.log('a sees', require('./b').done, require.main === module);
process.nextTick(() => console.log('tick of a'));
exports.done = true;
