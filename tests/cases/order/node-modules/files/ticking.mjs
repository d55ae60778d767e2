console.log('module');
process.nextTick(() => console.log('tick of module'));
Promise.resolve().then(() => console.log('promise of module'));
