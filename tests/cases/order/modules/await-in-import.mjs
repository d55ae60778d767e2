// engines: chromium firefox; topic: an import that awaits holds up its importer, and not its siblings
import './files/waiting.mjs';
import './files/leaf.mjs';
console.log('main runs');
