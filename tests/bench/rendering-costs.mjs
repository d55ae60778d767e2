#!/usr/bin/env node
// Measures the processor time of Chromium's main thread on pages that keep style, layout and paint busy, and prints what
// frameloop's virtual clock charges for them. Usage: node tests/bench/rendering-costs.mjs [FRAMELOOP]
import { openChromium, runPage } from './chromium.mjs';

const REPEATS = 7, FRAMES = 6;

/** @param {number} count @param {string} html */
const many = (count, html) => Array.from({ length: count }, (_, i) => html.replaceAll('#', i)).join('');
const SHAPES = {
  blocks: (n) => many(n, '<div class=e style="height:6px;margin:1px"></div>'),
  paragraphs: (n) => many(n, '<p class=e>Paragraph # has a few words.</p>'),
  cards: (n) => many(n, '<div class=e style="padding:4px"><h3>Card #</h3><p>Some <b>text</b> in it.</p></div>'),
  'absolute boxes': (n) => many(n, '<div class=e style="position:absolute;left:#px;top:#px;height:9px"></div>'),
  floats: (n) => many(n, '<div class=e style="float:left;height:9px"></div>'),
  'inline blocks': (n) => many(n, '<div class=e style="display:inline-block;height:9px"></div>'),
  'wrapped flex items': (n) => `<div style="display:flex;flex-wrap:wrap">${many(n, '<div class=e style="height:9px"></div>')}</div>`,
  'flex rows': (n) => many(n / 10, `<div style="display:flex">${many(10, '<div class=e style="height:6px"></div>')}</div>`),
};

// Each is a round of work on the elements `all`. `k` counts the rounds.
const WIDTH = "e.style.width = 40 + (i + k) % 30 + 'px'";
const WORK = {
  interleaved: `all.forEach((e, i) => { ${WIDTH}; e.offsetWidth; })`,
  'interleaved heights': "all.forEach((e, i) => { e.style.height = 5 + (i + k) % 9 + 'px'; e.offsetTop; })",
  'interleaved moves': "all.forEach((e, i) => { e.style.left = (i + k) % 700 + 'px'; e.offsetLeft; })",
  batched: `all.forEach((e, i) => { ${WIDTH}; }); all.forEach((e) => e.offsetWidth)`,
  'new text': "all.forEach((e, i) => { e.textContent = 'Row ' + i + ' in round ' + k; }); all[0].offsetTop",
  'a class': "all.forEach((e) => e.classList.toggle('on')); all[0].offsetTop",
  'offsets alone': 'all.forEach((e) => e.offsetTop)',
  'rectangles alone': 'all.forEach((e) => e.getBoundingClientRect().top)',
  'writes alone': `all.forEach((e, i) => { ${WIDTH}; })`,
  'interleaved transforms': "all.forEach((e, i) => { e.style.transform = 'translateX(' + (i + k) % 90 + 'px)'; e.offsetTop; })",
  'frames of widths': `all.forEach((e, i) => { ${WIDTH}; })`,
  'frames of moves': "all.forEach((e, i) => { e.style.left = (i + k) % 700 + 'px'; })",
  'frames of transforms': "all.forEach((e, i) => { e.style.transform = 'translateX(' + (i + k) % 90 + 'px)'; })",
  'frames of colours': "all.forEach((e, i) => { e.style.backgroundColor = 'rgb(' + (i + k) % 256 + ',0,0)'; })",
};

// [shape, elements, work, rounds]
const CASES = [
  ['blocks', 30, 'interleaved', 20], ['blocks', 200, 'interleaved', 2], ['blocks', 1000, 'interleaved', 1],
  ['blocks', 500, 'interleaved heights', 1], ['paragraphs', 100, 'interleaved', 3], ['paragraphs', 600, 'interleaved', 1],
  ['cards', 200, 'interleaved', 1], ['absolute boxes', 100, 'interleaved moves', 5], ['absolute boxes', 800, 'interleaved moves', 1],
  ['floats', 300, 'interleaved', 1], ['inline blocks', 300, 'interleaved', 1], ['wrapped flex items', 300, 'interleaved', 1],
  ['flex rows', 500, 'interleaved', 1],
  ...Object.keys(SHAPES).map((shape) => [shape, 1000, 'batched', 3]),
  ['paragraphs', 500, 'new text', 2], ['blocks', 1000, 'a class', 6], ['blocks', 1000, 'offsets alone', 10],
  ['blocks', 1000, 'rectangles alone', 4], ['blocks', 1000, 'writes alone', 5], ['blocks', 200, 'interleaved transforms', 2],
  ['blocks', 1000, 'frames of widths', FRAMES], ['paragraphs', 500, 'frames of widths', FRAMES],
  ['absolute boxes', 500, 'frames of moves', FRAMES], ['absolute boxes', 500, 'frames of transforms', FRAMES],
  ['absolute boxes', 500, 'frames of colours', FRAMES],
];

/** @typedef {[shape: string, count: number, work: string, rounds: number]} Case */

// run() gives the time that a case's rounds took on the page's clock. With frames, that is from the start of each to a task
// right after it.
/** @param {Case} test @returns {string} */
const pageOf = ([shape, count, work, rounds]) => `<!doctype html>
  <style>body { font: 14px Liberation Sans } .e { width: 50px; background: teal } .on { color: red }</style>${SHAPES[shape](count)}
  <script>{
    const all = [...document.querySelectorAll('.e')];
    let k = 0;
    const round = () => { k++; ${WORK[work]}; };
    const frame = (callback) => new Promise((resolve) => requestAnimationFrame(() => {
      const start = performance.now();
      callback();
      setTimeout(() => resolve(performance.now() - start));
    }));
    window.settle = () => frame(() => {});
    window.run = async () => {
      let total = 0;
      const start = performance.now();
      for (let i = 0; i < ${rounds}; i++) ${work.startsWith('frames') ? 'total += await frame(round)' : 'round()'};
      return total || performance.now() - start;
    };
  }</script>`;

/** @param {Awaited<ReturnType<typeof openChromium>>} chromium @param {Case} test @returns {Promise<number>} */
async function timeInChromium(chromium, test) {
  const threadMs = async () => (await chromium.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'ThreadTime').value * 1000;
  await chromium.show(pageOf(test));
  let least = Infinity;
  for (let i = 0; i < REPEATS; i++) {
    await chromium.evaluate('settle()');
    // Both are too high if anything: the page's clock on a busy machine, the thread's if a frame slips in.
    const before = await threadMs(), onPage = await chromium.evaluate('run()');
    least = Math.min(least, onPage, await threadMs() - before);
  }
  return least;
}

const chromium = await openChromium();
const ratios = [];
try {
  await chromium.send('Performance.enable', { timeDomain: 'threadTicks' });
  console.log('| Page | Work | Chromium, ms | Charged, ms | Ratio |\n|---|---|--:|--:|--:|');
  for (const test of CASES) {
    const [shape, count, work, rounds] = test, real = await timeInChromium(chromium, test) / rounds;
    const page = `${pageOf(test)}<script>settle().then(run).then(settle).then(run).then(console.log)</script>`;
    const charged = runPage(process.argv[2] ?? 'build/frameloop', page)[0] / rounds;
    ratios.push(charged / real);
    console.log(`| ${count} ${shape} | ${work} | ${real.toFixed(2)} | ${charged.toFixed(2)} | ${(charged / real).toFixed(2)} |`);
  }
} finally {
  await chromium.close();
}
const mean = Math.exp(ratios.reduce((sum, ratio) => sum + Math.log(ratio), 0) / ratios.length);
console.log(`\nGeometric mean ${mean.toFixed(2)}; ${ratios.filter((ratio) => ratio > 2 / 3 && ratio < 1.5).length} of ${ratios.length} within a factor of 1.5.`);
