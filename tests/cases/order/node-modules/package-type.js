// engines: node; topic: package.json makes a module of a .js file with no module syntax
import('./files/package/plain.js').then((namespace) => console.log(Object.keys(namespace).length));
