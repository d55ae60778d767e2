let chain = Promise.resolve();
for (let i = 1; i <= 4; i++) chain = chain.then(() => console.log('microtask', i));
