#!/usr/bin/env node
// Runs frameloop and its peers in turn on the same work, checks that they print the same, and prints the ratios.
// Usage: node tests/bench/peers.mjs [--build DIR] [--repeats N] [FILTER]    It needs Linux, npm and Chromium.
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';
import { openChromium } from './chromium.mjs';

const HERE = path.dirname(fileURLToPath(import.meta.url)), FRAMES = 300;
const { values: flags, positionals: [filter = ''] } = parseArgs({
  allowPositionals: true,
  options: { build: { type: 'string', default: path.join(HERE, '../../build') }, repeats: { type: 'string', default: '3' } },
});
const FRAMELOOP = path.join(flags.build, 'frameloop'), PACKAGES = path.join(flags.build, 'peers');
const QJS = process.env.QJS ?? [path.join(HERE, '../../build/quickjs/bin/qjs')].find(fs.existsSync) ?? 'qjs';
const workload = (/** @type {string} */ name) => path.join(HERE, 'workloads', name);

/** @typedef {{ output: string, ms: number, megabytes?: number, fps?: number }} Result */

/** @param {string[]} command @returns {string[]} the command under a shell that then writes its processor time to descriptor 3 */
const timed = (command, times = 1) => ['-c', `for _ in {1..${times}}; do "$@" || exit; done; times >&3`, 'bash', ...command];
const parseTimes = (/** @type {string} */ text) =>
  [...text.split('\n')[1].matchAll(/(\d+)m([\d.,]+)s/g)].reduce((sum, [, m, s]) => sum + (m * 60 + +s.replace(',', '.')) * 1000, 0);

/** @param {string[]} command @returns {Result} */
function runProgram(command, times = 1) {
  const env = { ...process.env, NODE_PATH: path.join(PACKAGES, 'node_modules') };
  const run = spawnSync('bash', timed(command, times), { encoding: 'utf8', env, stdio: ['ignore', 'pipe', 'pipe', 'pipe'] });
  if (run.status !== 0) throw new Error(`${command.join(' ')}: ${run.stderr}`);
  return { output: run.stdout.trim(), ms: parseTimes(run.output[3]) / times };
}

function readProc(/** @type {string} */ file) {
  try { return fs.readFileSync(`/proc/${file}`, 'utf8'); } catch { return ''; } // the process has ended
}

/** @param {number} root @returns {{ pid: number, ms: number }[]} it and its descendants, with their processor times */
function family(root) {
  const all = fs.readdirSync('/proc').filter(Number).map((pid) => {
    const fields = readProc(`${pid}/stat`).replace(/^.*\) /s, '').split(' ').map(Number);
    return { pid: +pid, parent: fields[1], ms: (fields[11] + fields[12] + fields[13] + fields[14]) * 10 };
  });
  const found = all.filter(({ pid }) => pid === root);
  for (const member of found) found.push(...all.filter(({ parent }) => parent === member.pid));
  return found;
}

const sum = (/** @type {number[]} */ numbers) => numbers.reduce((a, b) => a + b, 0);
/** The proportional set size of processes. */
const megabytesOf = (/** @type {{ pid: number }[]} */ processes) =>
  sum(processes.map(({ pid }) => +(/^Pss:\s*(\d+)/m.exec(readProc(`${pid}/smaps_rollup`))?.[1] ?? 0))) / 1024;
const MEMORY_AT_MS = 4000;

/** @param {string} page @returns {Promise<Result>} */
async function pageInFrameloop(page) {
  const command = [FRAMELOOP, 'run', page, '--clock', 'real', '--viewport', '1280x720'], began = performance.now();
  const child = spawn('bash', timed(command), { stdio: ['ignore', 'pipe', 'ignore', 'pipe'] }), closed = once(child, 'close');
  const megabytes = await sleep(MEMORY_AT_MS).then(() => megabytesOf(family(child.pid).slice(1)));
  const [output, times] = await Promise.all([1, 3].map(async (fd) => (await child.stdio[fd].toArray()).join('')));
  await closed;
  return { output: output.trim(), ms: parseTimes(times) / FRAMES, megabytes, fps: FRAMES * 1000 / (performance.now() - began) };
}

/** @param {string} page @returns {Promise<Result>} */
async function pageInChromium(page) {
  const browser = await openChromium({ width: 1280, height: 720 });
  try {
    await browser.send('Page.enable');
    await browser.send('Page.addScriptToEvaluateOnNewDocument',
      { source: 'var logged = new Promise((resolve) => { console.log = (...words) => resolve(words.join(" ")); })' });
    await sleep(2000); // its start-up is not counted
    const spent = () => sum(family(browser.pid).map(({ ms }) => ms)), before = spent(), began = performance.now();
    await browser.send('Page.navigate', { url: pathToFileURL(page).href });
    const megabytes = await sleep(MEMORY_AT_MS).then(() => megabytesOf(family(browser.pid)));
    const output = await browser.evaluate('logged');
    return { output, ms: (spent() - before) / FRAMES, megabytes, fps: FRAMES * 1000 / (performance.now() - began) };
  } finally {
    await browser.close();
  }
}

/** Takes turns between the runners, and gives each one's cheapest run. @param {(() => Result | Promise<Result>)[]} runners */
async function race(runners, cost = (/** @type {Result} */ result) => result.ms) {
  const runs = runners.map(() => /** @type {Result[]} */ ([]));
  for (let round = 0; round < +flags.repeats; round++)
    for (const [i, run] of runners.entries()) runs[i].push(await run());
  return runs.map((results) => results.reduce((a, b) => (cost(b) < cost(a) ? b : a)));
}

/** @param {string} work @param {string} peer @param {number} ours @param {number} theirs @param {string} unit */
function printRow(work, peer, ours, theirs, unit) {
  const show = (/** @type {number} */ figure) => `${figure.toFixed(figure < 100 ? 1 : 0)} ${unit}`;
  console.log(`| ${work} | ${peer} | ${show(ours)} | ${show(theirs)} | ${(theirs / ours).toFixed(2)} |`);
}

/** @param {string} name @param {Result} ours @param {Result} theirs */
function requireSameOutput(name, ours, theirs) {
  if (!ours.output || ours.output !== theirs.output) throw new Error(`${name}: we print "${ours.output}", and the peer "${theirs.output}"`);
}

const NODE = ['--profile', 'node'];
const PEERS = { Node: [process.execPath], 'bare QuickJS': [QJS], 'fake-timers': [process.execPath, path.join(HERE, 'fake-timers.cjs')] };
/** @type {[string, keyof PEERS, string[], number?][]} the file, the peer, our options, and how many runs make one measurement */
const SCRIPTS = [
  ['hello.js', 'Node', NODE, 20], ['timers.js', 'Node', NODE], ['debounce.js', 'Node', NODE], ['turns.js', 'Node', NODE],
  ['ticks.js', 'Node', NODE], ['microtasks.js', 'Node', NODE], ['await.js', 'Node', NODE], ['await.js', 'bare QuickJS', NODE],
  ['hour.js', 'fake-timers', ['--duration', '2h']],
];
const PAGES = ['boxes.html', 'reflow.html', 'particles.html', 'list.html', 'spinners.html', 'cards.html', 'scroll.html', 'sprites.html', 'lines.html',
  'glow.html', 'gradients.html', 'ships.html', 'ball.html'];

if (!fs.existsSync(PACKAGES))
  execFileSync('npm', ['install', '--prefix', PACKAGES, '--ignore-scripts', '--silent', '@sinonjs/fake-timers']);
if ('libuv'.includes(filter)) execFileSync(path.join(flags.build, 'tests/bench/bench_libuv'), { stdio: 'inherit' });
console.log('\n| Work | Peer | frameloop | The peer | Ratio |\n|---|---|--:|--:|--:|');
for (const [name, peer, options, times] of SCRIPTS.filter(([name]) => name.includes(filter))) {
  const [ours, theirs] = await race([[FRAMELOOP, 'run', ...options], PEERS[peer]].map((command) => () => runProgram([...command, workload(name)], times)));
  requireSameOutput(name, ours, theirs);
  printRow(`\`${name}\``, peer, ours.ms, theirs.ms, 'ms');
}
const inBoth = (/** @type {string} */ name) => [pageInFrameloop, pageInChromium].map((run) => () => run(workload(name)));
for (const name of PAGES.filter((name) => name.includes(filter))) {
  const [ours, theirs] = await race(inBoth(name));
  requireSameOutput(name, ours, theirs);
  printRow(`\`${name}\`, a frame (${ours.fps.toFixed(0)} and ${theirs.fps.toFixed(0)} a second)`, 'Chromium', ours.ms, theirs.ms, 'ms');
  printRow(`\`${name}\`, memory`, 'Chromium', ours.megabytes, theirs.megabytes, 'MB');
}
if ('latency.html'.includes(filter)) {
  const [ours, theirs] = await race(inBoth('latency.html'), ({ output }) => +output);
  printRow('From vsync to the first callback, p95', 'Chromium', +ours.output, +theirs.output, 'ms');
  printRow('A frame of that page', 'Chromium', ours.ms, theirs.ms, 'ms');
}
