// engines: node; topic: the reading calls of fs/promises, and their errors
import fs from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
const self = fileURLToPath(import.meta.url);
const handle = await fs.open(self);
const { bytesRead, buffer } = await handle.read(Buffer.alloc(10), 0, 10, null);
console.log(bytesRead, buffer.toString(), (await handle.readFile('utf8')).slice(0, 6), (await handle.stat()).isFile());
await handle.close();
for (const failing of [() => fs.readFile(import.meta.dirname), () => fs.readdir(self), () => fs.access(`${self}x`), () => fs.stat(1)]) {
  await failing().catch((e) => console.log(e.code, e.syscall, e.errno));
}
for await (const chunk of (await import('fs')).createReadStream(self, { end: 3, highWaterMark: 2 })) console.log(chunk.toString('hex'));
