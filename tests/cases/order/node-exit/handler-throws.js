// engines: node node10; topic: an uncaughtException listener that throws ends the process with code 7, and no exit event
process.on('exit', (code) => console.log('exit', code));
process.on('uncaughtException', () => { console.log('listener'); throw new Error('again'); });
setImmediate(() => { throw new Error('first'); });
