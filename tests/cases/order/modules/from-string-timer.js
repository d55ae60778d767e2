// engines: chromium firefox; topic: import() in a timer's string
setTimeout("import('./files/leaf.mjs').then(() => console.log('imported'))");
