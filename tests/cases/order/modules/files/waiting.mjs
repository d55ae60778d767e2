console.log('waiting starts');
await new Promise((resolve) => setTimeout(resolve, 20));
console.log('waiting ends');
