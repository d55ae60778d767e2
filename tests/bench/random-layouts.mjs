#!/usr/bin/env node
// Lays out random trees in Chromium and in frameloop, counts those that agree, and cuts some of the others down.
// Usage: node tests/bench/random-layouts.mjs [--frameloop PATH] [--count N] [--seed N] [--show N] [--quirks] [TOPIC...]
import { parseArgs } from 'node:util';
import { openChromium, runPage } from './chromium.mjs';

const TOLERANCE = 0.1;
const SIZES = '0|10px|25px|40px|60px|100px|150px|333px|30%|50%|100%|calc(50% + 7px)';
const MARGINS = '5px|10px 0|0 12px|3px 8px 20px 1px|-6px|15px -4px -9px|4%|auto|0 auto|0 0 0 auto|auto 0 0';
const INSETS = '0|12px|-8px|60px|25%';
const SPACINGS = 'start|end|flex-start|flex-end|center|space-between|space-around|space-evenly|stretch';
const ALIGNMENTS = 'start|end|flex-start|flex-end|center|baseline|baseline|stretch';
const WORDS = ['a', 'word', 'two words', 'some rather longer text to wrap', ' '];

// For each topic: [chance, property, values].
const TOPICS = {
  block: [[0.3, 'width', SIZES], [0.35, 'height', SIZES], [0.35, 'margin', MARGINS], [0.2, 'padding', '4px|0 9px|7px 0 0|0 0 3px|3%'],
    [0.15, 'border', '1px solid|4px solid'], [0.1, 'box-sizing', 'border-box'], [0.07, 'min-width', SIZES], [0.07, 'max-width', SIZES],
    [0.07, 'min-height', SIZES], [0.07, 'max-height', SIZES], [0.1, 'overflow', 'hidden|auto|clip'], [0.1, 'font-size', '10px|24px'],
    [0.04, 'display', 'flow-root|none']],
  flex: [[0.5, 'display', 'flex|flex|flex|inline-flex'], [0.45, 'flex-direction', 'column|column|row-reverse|column-reverse'],
    [0.3, 'flex-wrap', 'wrap|wrap|wrap-reverse'], [0.3, 'justify-content', `${SPACINGS}|left|right`], [0.3, 'align-items', ALIGNMENTS],
    [0.15, 'align-self', ALIGNMENTS], [0.15, 'align-content', SPACINGS], [0.2, 'gap', '6px|3px 11px|5%'], [0.08, 'order', '-1|1|2'],
    [0.4, 'flex', '1|2|auto|none|0.3|1 1 0px|0 0 50px|1 3 200px|0 0.4 300px|2 0 30%|1 1 content']],
  position: [[0.4, 'position', 'relative|relative|absolute|absolute|fixed'], [0.25, 'top', INSETS], [0.25, 'left', INSETS],
    [0.2, 'right', INSETS], [0.2, 'bottom', INSETS], [0.06, 'transform', 'translate(10px, 20%)|scale(1.5)|rotate(30deg)']],
  float: [[0.35, 'float', 'left|left|right'], [0.15, 'clear', 'left|right|both']],
  inline: [[0.3, 'display', 'inline-block'], [0.1, 'text-align', 'center|right'], [0.1, 'vertical-align', 'top|middle']],
  sizing: [[0.15, 'aspect-ratio', '1|2|3 / 4'], ...['width', 'min-width', 'max-width', 'height'].map(
    (property) => [0.07, property, 'min-content|max-content|fit-content'])],
  replaced: [],
};
const REPLACED = ['canvas width=60 height=30', 'canvas', 'input', 'input type=checkbox', 'input type=range', 'progress', 'button'];

const { values: options, positionals } = parseArgs({ allowPositionals: true, options: {
  frameloop: { type: 'string', default: 'build/frameloop' }, count: { type: 'string', default: '1000' },
  seed: { type: 'string', default: '1' }, show: { type: 'string', default: '5' }, quirks: { type: 'boolean' } } });

/** @typedef {string | { tag: string, styles: string[], children: Tree[] }} Tree */
/** @typedef {{ tree: Tree, difference: string }} Failure */

let state = Number(options.seed);
const random = () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
/** @param {string[]} list */
const pick = (list) => list[Math.floor(random() * list.length)];

/** @param {string[]} topics @param {number} depth @returns {Tree} */
function makeTree(topics, depth) {
  const styles = topics.flatMap((topic) => TOPICS[topic]).filter(([chance]) => random() < chance)
    .map(([, property, values]) => `${property}:${pick(values.split('|'))}`);
  const tag = topics.includes('replaced') && depth && random() < 0.3 ? pick(REPLACED) : 'div';
  const count = tag === 'div' ? Math.floor(random() * (4 - depth)) + (depth ? 0 : 2) : 0;
  const children = Array.from({ length: count }, () => (random() < 0.15 ? pick(WORDS) : makeTree(topics, depth + 1)));
  if (!count && (tag === 'button' || (tag === 'div' && random() < 0.6))) children.push(pick(WORDS));
  return { tag, styles, children };
}

/** @param {Tree} tree @returns {string} */
const htmlOf = (tree) => (typeof tree === 'string' ? tree
  : `<${tree.tag}${tree.styles.length ? ` style="${tree.styles.join(';')}"` : ''}>${tree.children.map(htmlOf).join('')}</${tree.tag.split(' ')[0]}>`);

// Every tree that is one step simpler.
/** @param {Tree} tree @returns {Tree[]} */
function simplify(tree) {
  if (typeof tree === 'string') return tree === 'a' ? [] : ['a'];
  const { styles, children } = tree;
  return [...children.filter((child) => child.tag), ...styles.map((_, i) => ({ ...tree, styles: styles.toSpliced(i, 1) })),
    ...(styles.length > 1 ? [{ ...tree, styles: [] }] : []),
    ...children.flatMap((child, i) => [children.toSpliced(i, 1), ...simplify(child).map((simpler) => children.with(i, simpler))])
      .map((changed) => ({ ...tree, children: changed }))];
}

// It runs in both engines.
/** @param {string} html @returns {number[][]} */
function measure(html) {
  const stage = document.getElementById('stage');
  stage.innerHTML = html;
  return [...stage.querySelectorAll('*')].map((element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    const scrolls = element.tagName === 'DIV' && /hidden|auto/.test(element.style.overflow);
    return [x, y, width, height, element.offsetLeft, element.offsetTop, ...(scrolls ? [element.scrollWidth, element.scrollHeight] : [])];
  });
}

const PAGE = `${options.quirks ? '' : '<!doctype html>'}<body style="margin:0;font:16px Liberation Sans">
  <div id=stage style="width:400px;height:300px;overflow:hidden;transform:scale(1)"></div>`;
const chromium = await openChromium();
await chromium.show(PAGE);

// For each tree, how the first element that differs does so; null if none does.
/** @param {Tree[]} trees @returns {Promise<(string | null)[]>} */
async function compare(trees) {
  const script = `${JSON.stringify(trees.map(htmlOf))}.map(${measure})`;
  const theirs = await chromium.evaluate(script);
  const ours = JSON.parse(runPage(options.frameloop, `${PAGE}<script>console.log(JSON.stringify(${script}))</script>`));
  const text = (numbers) => numbers.map((number) => +number.toFixed(2)).join(' ');
  return theirs.map((boxes, t) => {
    const at = boxes.findIndex((box, b) => box.some((number, n) => !(Math.abs(number - ours[t][b][n]) <= (n < 4 ? TOLERANCE : 1))));
    return at < 0 ? null : `element ${at}: Chromium ${text(boxes[at])}, frameloop ${text(ours[t][at])}`;
  });
}

/** @param {Failure} failure @returns {Promise<Failure>} */
async function cutDown(failure) {
  const size = (tree) => htmlOf(tree).length;
  const candidates = simplify(failure.tree).sort((a, b) => size(a) - size(b));
  while (candidates.length) {
    const trees = candidates.splice(0, 40), differences = await compare(trees);
    const at = differences.findIndex(Boolean);
    if (at >= 0) return cutDown({ tree: trees[at], difference: differences[at] });
  }
  return failure;
}

try {
  for (const name of positionals.length ? positionals : Object.keys(TOPICS)) {
    const topics = [...new Set(['block', ...name.split('+')])];
    const trees = Array.from({ length: Number(options.count) }, () => makeTree(topics, 0));
    const failures = (await compare(trees)).map((difference, i) => ({ tree: trees[i], difference })).filter(({ difference }) => difference);
    console.log(`${name}: ${trees.length - failures.length} of ${trees.length} agree`);
    failures.sort((a, b) => htmlOf(a.tree).length - htmlOf(b.tree).length);
    for (const failure of failures.slice(0, Number(options.show))) {
      const { tree, difference } = await cutDown(failure);
      console.log(`  ${htmlOf(tree)}\n    ${difference}`);
    }
  }
} finally {
  await chromium.close();
}
