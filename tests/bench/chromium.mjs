// One headless Chromium with one blank page, driven over its DevTools pipe. CHROMIUM names the program.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

const FLAGS = ['--headless', ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []), '--disable-gpu', '--hide-scrollbars', '--font-render-hinting=none',
  '--enable-font-subpixel-positioning', '--disable-background-networking', '--disable-component-update', '--no-first-run',
  '--remote-debugging-pipe'];

/** @param {{ width?: number, height?: number }} viewport */
export async function openChromium({ width = 800, height = 600 } = {}) {
  const profile = fs.mkdtempSync(path.join(os.tmpdir(), 'frameloop-'));
  const child = spawn(process.env.CHROMIUM ?? 'chromium', [...FLAGS, `--user-data-dir=${profile}`],
    { stdio: ['ignore', 'ignore', 'ignore', 'pipe', 'pipe'] });
  const waiting = new Map();
  let lastId = 0, unread = '', sessionId;
  child.stdio[4].setEncoding('utf8').on('data', (data) => {
    const messages = (unread + data).split('\0');
    unread = messages.pop();
    for (const message of messages.map((text) => JSON.parse(text))) waiting.get(message.id)?.(message);
  });
  /** @type {(method: string, params?: object) => Promise<any>} */
  const send = (method, params = {}) => new Promise((resolve, reject) => {
    waiting.set(++lastId, ({ result, error }) => (error ? reject(new Error(error.message)) : resolve(result)));
    child.stdio[3].write(`${JSON.stringify({ id: lastId, method, params, sessionId })}\0`);
  });
  const { targetId } = await send('Target.createTarget', { url: 'about:blank' });
  ({ sessionId } = await send('Target.attachToTarget', { targetId, flatten: true }));
  await send('Emulation.setDeviceMetricsOverride', { width, height, deviceScaleFactor: 1, mobile: false });
  return {
    send,
    pid: child.pid,
    show: (html) => send('Page.setDocumentContent', { frameId: targetId, html }),
    async evaluate(expression) {
      const { result, exceptionDetails } = await send('Runtime.evaluate', { expression, returnByValue: true, awaitPromise: true });
      if (exceptionDetails) throw new Error(result.description);
      return result.value;
    },
    async close() {
      sessionId = undefined;
      send('Browser.close');
      await once(child, 'exit');
      fs.rmSync(profile, { recursive: true, force: true, maxRetries: 5 });
    },
  };
}

// What frameloop prints for a page, line by line.
/** @param {string} frameloop @param {string} html @returns {string[]} */
export function runPage(frameloop, html) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'frameloop-'));
  try {
    fs.writeFileSync(path.join(folder, 'page.html'), html);
    return execFileSync(frameloop, ['run', path.join(folder, 'page.html'), '--task-limit', '10m'], { maxBuffer: 1 << 30 })
      .toString().trimEnd().split('\n');
  } finally {
    fs.rmSync(folder, { recursive: true });
  }
}
