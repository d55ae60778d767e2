// engines: node node10; topic: require() runs a file once and at once, and a cycle sees unfinished exports
console.log('main', require.main === module, this === exports, module.loaded);
process.nextTick(() => console.log('main tick', module.loaded));
const a = require('./files/a');
console.log('main got', a.done, a === require('./files/a.js'), require('./files/data').answer, require('./files/folder').name);
try { require('./files/missing'); } catch (e) { console.log(e.code); }
