// engines: chromium firefox; topic: import() waits for a top-level await
import('./files/waiting.mjs').then(() => console.log('imported'));
