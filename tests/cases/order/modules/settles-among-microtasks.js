// engines: chromium firefox; topic: where import() settles among the microtasks of its module
import('./files/chain.mjs').then(() => console.log('imported'));
