#!/usr/bin/env node
// Times each feature at a usual size and at a larger one, and prints both processor times and their ratio.
// Usage: node tests/bench/scaling.mjs [--build DIR] [FILTER]    It needs bash, and ffmpeg for the video.
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';

const HERE = path.dirname(fileURLToPath(import.meta.url));
const { values: flags, positionals: [filter = ''] } = parseArgs({
  allowPositionals: true,
  options: { build: { type: 'string', default: path.join(HERE, '../../build') } },
});
const BUILD = path.resolve(flags.build), SCRATCH = fs.mkdtempSync(path.join(os.tmpdir(), 'frameloop-scaling-'));
process.on('exit', () => fs.rmSync(SCRATCH, { recursive: true }));

/**
 * @typedef {object} Job
 * @property {string} name
 * @property {number} size the usual one, which its scripts know as `n`
 * @property {string} work
 * @property {string} [setup] a script that is run first, and whose time is taken off
 * @property {string[]} [command] the subcommand and its options
 * @property {boolean} [isScript] it has no page
 * @property {number} [factor] from the usual size to the large one
 * @property {number} [needs] the ratio that the job itself calls for, if that is not the factor
 */

const HEAD = `<!doctype html><style>.row { width: 200px; height: 10px; font-size: 8px } .on { background: red }</style>
<div id="list"></div><pre id="log"></pre><canvas id="canvas"></canvas>`;
const HELPERS = `const times = (count, step) => { for (let i = 0; i < count; i++) step(i); };
const frames = (count, step, i = 0) => i < count && requestAnimationFrame(() => { step(i); frames(count, step, i + 1); });`;
const ROWS = `list.innerHTML = '<div class="row">row</div>'.repeat(n); const rows = [...list.children]; list.offsetTop;`;
const MOVING = `${ROWS} frames(n, (i) => { rows[0].style.width = i % 200 + 'px'; });`.replace('repeat(n)', 'repeat(20)');
const TASKS = `times(n, (i) => setTimeout(() => Promise.resolve().then(() => console.log(i)), 10 * i));`;
const observing = (/** @type {string} */ kind) => `const observer = new ${kind}(() => {}); rows.forEach((row) => observer.observe(row));
  frames(5, (i) => { list.style.paddingTop = i * 50 + 'px'; rows[i].style.width = '90px'; if (i == 4) rows.forEach((row) => observer.unobserve(row)); });`;
/** The job needs 100 if the script itself goes through the whole log for each line. @returns {Job} */
const logging = (/** @type {string} */ name, /** @type {string} */ step, needs = 10) =>
  ({ name: `a log by ${name}, a line a frame`, size: needs > 10 ? 100 : 300, needs,
    work: `frames(n, (i) => { const line = 'Line ' + i + ': the timer has fired'; ${step}; scrollTo(0, 1e6); });` });
const ENTRY = `Object.assign(document.createElement('div'), { textContent: line })`;
/** @returns {Job} */
const changingOne = (/** @type {string} */ name, /** @type {string} */ step) =>
  ({ name: `${name} of one block, read back 50,000 times`, size: 100, factor: 100, needs: 1, setup: ROWS,
    work: `const row = rows[20]; times(50000, (i) => { ${step}; row.offsetWidth; });` });

/** @type {Job[]} */
const JOBS = [
  { name: 'selectors', size: 1000, setup: ROWS,
    work: `times(50, () => ['.row', 'div > :nth-child(odd)', '.on ~ .row', ':nth-last-of-type(3)', 'div:has(> .on)'].forEach((s) => document.querySelectorAll(s)));` },
  { name: 'append and remove', size: 3000,
    work: `times(n, () => list.append(document.createElement('div'))); list.offsetTop; while (list.firstChild) list.firstChild.remove();` },
  { name: '`innerHTML`', size: 1000, work: `times(3, () => { list.innerHTML = '<p>a <b>row</b></p>'.repeat(n); list.innerHTML; list.offsetTop; });` },
  { name: 'live collections', size: 3000, work: `times(5, () => { times(n, () => list.append(document.createElement('p')));
    times(n, (i) => { list.children[i].textContent = i; }); while (list.children.length) list.children[0].remove(); });` },
  { name: 'a paragraph of words', size: 10000, work: `list.textContent = Array.from({ length: n }, (_, i) => 'word' + i).join(' ');` },
  logging('`textContent +=`', `log.textContent += line + '\\n'`, 100),
  logging('`innerHTML +=`', `list.innerHTML += line + '<br>'`, 100),
  logging('`append()`', `list.append(line, document.createElement('br'))`),
  logging('appending blocks', `list.append(${ENTRY})`),
  logging('prepending blocks', `list.prepend(${ENTRY})`, 100),
  { name: 'append and read back', size: 1000, work: `times(n, () => list.appendChild(document.createElement('div')).offsetTop);` },
  { name: 'a search in each turn of a loop', size: 2000, setup: `${ROWS} rows.forEach((row, i) => { row.id = 'r' + i; });`,
    work: `times(n, (i) => { document.getElementsByClassName('row')[i].style.color = 'red'; document.querySelector('#r' + i).classList.add('on'); });` },
  { name: 'class toggles', size: 1000, setup: ROWS, work: `frames(10, () => rows.forEach((row) => row.classList.toggle('on')));` },
  { name: 'rules, one for each element', size: 1000, setup: ROWS, work: `rows.forEach((row, i) => row.classList.add('c' + i));
    document.head.appendChild(document.createElement('style')).textContent = rows.map((_, i) => '.c' + i + ' { color: red }').join('');` },
  { name: 'listeners, one on each element', size: 2000, setup: ROWS,
    work: `rows.forEach((row) => row.addEventListener('click', () => {})); times(5, () => rows.forEach((row) => row.click()));` },
  { name: 'depth, with the innermost text read back 5,000 times', size: 40, work: `let inner = list;
    times(n, () => { inner = inner.appendChild(document.createElement('div')); }); times(5000, (i) => { inner.textContent = i; inner.offsetTop; });` },
  { name: 'custom properties in one style', size: 2000,
    work: `times(5, (k) => { list.style.cssText = Array.from({ length: n }, (_, i) => '--v' + i + ':' + k).join(';'); list.offsetTop; });` },
  { name: 'floats beside a tall one', size: 2000,
    work: `list.innerHTML = '<div style="float: left; width: 9px; height: 1000000px"></div>' + '<div style="float: left; width: 300px; height: 5px"></div>'.repeat(n);` },
  { name: '`MutationObserver`', size: 1000, setup: ROWS, work: `const observer = new MutationObserver(() => {});
    rows.forEach((row) => observer.observe(row, { attributes: true })); frames(10, (i) => rows.forEach((row) => { row.title = i; }));` },
  { name: '`ResizeObserver`', size: 1000, setup: ROWS, work: observing('ResizeObserver') },
  { name: '`IntersectionObserver`', size: 1000, setup: ROWS, work: observing('IntersectionObserver') },
  { name: 'canvas', size: 2000, work: `const pen = canvas.getContext('2d');
    times(n, (i) => { pen.fillRect(i % 290, i % 140, 8, 8); pen.beginPath(); pen.arc(i % 280, i % 130, 4, 0, 7); pen.fill(); pen.fillText(i, 9, 20); });` },
  changingOne('transform', `row.style.transform = 'translateX(' + i % 9 + 'px)'`),
  changingOne('class', `row.classList.toggle('on')`),
  changingOne('text', `row.textContent = i % 9`),
  { ...changingOne('height', `row.style.height = i % 9 + 'px'`), name: 'height of one flex item, read back 50,000 times',
    setup: `list.style.cssText = 'display: flex; height: 20px'; ${ROWS}` },
  { name: '`--trace`, frames', size: 500, work: MOVING, command: ['run', '--headless', '--trace', 'trace.json'] },
  { name: '`--report`, frames', size: 500, work: MOVING, command: ['run', '--headless', '--report', 'report.json'] },
  { name: '`--video`, frames', size: 20, work: MOVING, command: ['run', '--headless', '--video', 'film.mp4'] },
  { name: '`explain`, timers', size: 300, work: TASKS, isScript: true, command: ['explain'] },
  { name: '`step --headless`, timers', size: 300, work: TASKS, isScript: true, command: ['step', '--headless', '--screenshot', 'last.png'] },
  { name: '`explore`, microtasks in a race', size: 1000, isScript: true, command: ['explore', '--profile', 'node'],
    work: `setTimeout(() => console.log('timer')); setImmediate(() => console.log('immediate')); times(n, (i) => queueMicrotask(() => console.log(i)));` },
  { name: '`compare`, frames', size: 300, work: MOVING, command: ['compare', '--hz', '60,120'] },
];

/** @param {Job} job @param {number} size @param {string} work @returns {number} milliseconds, the least of two short runs or of one long one */
function timeRun({ setup = '', isScript, command: [subcommand, ...options] = ['run', '--headless'] }, size, work) {
  const file = isScript ? 'job.js' : 'job.html', script = `const n = ${size}; ${HELPERS}\n${setup}\n${work}`;
  fs.writeFileSync(path.join(SCRATCH, file), isScript ? script : `${HEAD}<script>${script}</script>`);
  const once = () => {
    const run = spawnSync('bash', ['-c', 'TIMEFORMAT="%3U %3S"; time "$@"', 'bash', path.join(BUILD, 'frameloop'), subcommand, file, ...options],
      { cwd: SCRATCH, encoding: 'utf8', stdio: ['ignore', 'ignore', 'pipe'] });
    if (run.status !== 0) throw new Error(`frameloop ${subcommand} ${options.join(' ')}: ${run.stderr}`);
    const [user, system] = run.stderr.trim().replaceAll(',', '.').split(/\s/).slice(-2);
    return (+user + +system) * 1000;
  };
  const first = once();
  return first < 500 ? Math.min(first, once()) : first;
}

console.log('| Work | Sizes | Usual | Large | Ratio | The job needs |\n|---|---|--:|--:|--:|--:|');
execFileSync(path.join(BUILD, 'tests/bench/bench_scaling'), [filter], { stdio: 'inherit' });
for (const job of JOBS.filter(({ name }) => name.includes(filter))) {
  const { name, size, factor = 10, needs = factor } = job;
  const [usual, large] = [size, size * factor].map((n) => Math.max(timeRun(job, n, job.work) - timeRun(job, n, ''), 1));
  console.log(`| ${name} | ${size}, ${size * factor} | ${usual.toFixed(0)} ms | ${large.toFixed(0)} ms | ${(large / usual).toFixed(1)} | ${needs} |`);
}
