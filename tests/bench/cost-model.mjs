#!/usr/bin/env node
// Times small programs in the Node that runs this file, and prints what frameloop's virtual clock charges for them.
// Usage: node tests/bench/cost-model.mjs [FRAMELOOP [PROFILE]]
import { execFileSync } from 'node:child_process';

const RECORDS = 'const records = Array.from({ length: 2e5 }, (_, i) => ({ id: i, name: "user" + i, score: Math.random(), tags: [i % 7, i % 9] }));';
const NUMBERS = 'const numbers = Array.from({ length: 5e5 }, Math.random);';

// [name, set-up that is not timed, the work]
const programs = [
  ['empty loop', '', 'for (let i = 0; i < 1e8; i++);'],
  ['sum', '', 'let s = 0; for (let i = 0; i < 5e7; i++) s += i; keep(s);'],
  ['square roots', '', 'let s = 0; for (let i = 0; i < 2e7; i++) s += Math.sqrt(i); keep(s);'],
  ['sines', '', 'let s = 0; for (let i = 0; i < 5e6; i++) s += Math.sin(i) * Math.cos(i); keep(s);'],
  ['Math.random', '', 'let s = 0; for (let i = 0; i < 1e7; i++) s += Math.random(); keep(s);'],
  ['Fibonacci', 'function fib(n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); }', 'keep(fib(34));'],
  ['primes', 'function prime(n) { for (let d = 2; d * d <= n; d++) if (n % d === 0) return false; return true; }',
    'let c = 0; for (let n = 2; n < 5e5; n++) if (prime(n)) c++; keep(c);'],
  ['Mandelbrot', '', `let c = 0; for (let p = 0; p < 16e4; p++) { const a = p % 400 / 130 - 2, b = p / 52000 - 1.5; let x = 0, y = 0, n = 0;
    while (n < 200 && x * x + y * y < 4) { const t = x * x - y * y + a; y = 2 * x * y + b; x = t; n++; } c += n; } keep(c);`],
  ['bubble sort', 'const a = Array.from({ length: 4000 }, Math.random);',
    'for (let i = 0; i < a.length; i++) for (let j = 1; j < a.length - i; j++) if (a[j - 1] > a[j]) { const t = a[j]; a[j] = a[j - 1]; a[j - 1] = t; }'],
  ['particles', 'const ps = Array.from({ length: 5000 }, () => ({ x: Math.random(), y: Math.random(), v: Math.random() }));',
    'for (let f = 0; f < 1000; f++) for (const p of ps) { p.x += p.v; p.y -= p.v; if (p.x > 9) p.x = 0.5; }'],
  ['push objects', '', 'const a = []; for (let i = 0; i < 1e6; i++) a.push({ x: i, y: i }); keep(a);'],
  ['build a string', '', 'let s = ""; for (let i = 0; i < 1e6; i++) s += i; keep(s);'],
  ['Map', '', 'const m = new Map(); for (let i = 0; i < 5e5; i++) m.set("k" + i, i); keep(m);'],
  ['map, filter, reduce', NUMBERS, 'for (let i = 0; i < 4; i++) keep(numbers.map((x) => x * 2).filter((x) => x > 1).reduce((a, b) => a + b));'],
  ['regular expression', 'const text = "lorem ipsum 123 dolor ".repeat(2e5);', 'keep(text.replace(/\\d+/g, "#"));'],
  ['JSON.parse', `${RECORDS} const text = JSON.stringify(records);`, 'keep(JSON.parse(text));'],
  ['JSON.stringify', RECORDS, 'keep(JSON.stringify(records));'],
  ['sort with a comparator', NUMBERS, 'numbers.sort((a, b) => a - b);'],
  ['sort strings', 'const words = Array.from({ length: 3e5 }, () => Math.random().toString(36));', 'words.sort();'],
  ['sort a typed array', 'const typed = Float64Array.from({ length: 1e6 }, Math.random);', 'typed.sort();'],
  ['new Array(n).fill', '', 'keep(new Array(1e7).fill(0));'],
  ['join', 'const whole = Array.from({ length: 1e6 }, (_, i) => i);', 'keep(whole.join());'],
  ['indexOf', 'const whole = Array.from({ length: 1e5 }, (_, i) => i);', 'for (let i = 0; i < 1e5; i += 50) keep(whole.indexOf(i));'],
  ['Date.now', '', 'for (let i = 0; i < 5e5; i++) keep(Date.now());'],
];

const [frameloop = 'build/frameloop', profile = 'node'] = process.argv.slice(2);
/** @type {(program: string, args: string[], input: string) => number} */
const time = (program, args, input) => Number(execFileSync(program, args, { input, encoding: 'utf8' }));
const ratios = [];
console.log('| Program | Node, ms | Charged, ms | Ratio |\n|---|--:|--:|--:|');
for (const [name, setUp, work] of programs) {
  const code = `let kept; const keep = (value) => { kept = value; }; ${setUp} function work() { ${work} }
    const start = performance.now(); work(); console.log(performance.now() - start);`;
  const real = Math.min(...[1, 2, 3].map(() => time(process.execPath, ['-'], code)));
  const charged = time(frameloop, ['run', '-', '--profile', profile], code);
  ratios.push(charged / real);
  console.log(`| ${name} | ${real.toFixed(0)} | ${charged.toFixed(0)} | ${(charged / real).toFixed(2)} |`);
}
/** @param {number} factor */
const within = (factor) => ratios.filter((ratio) => ratio <= factor && ratio >= 1 / factor).length;
const mean = Math.exp(ratios.reduce((sum, ratio) => sum + Math.log(ratio), 0) / ratios.length);
console.log(`\nGeometric mean ${mean.toFixed(2)}; of ${ratios.length}, ${within(1.5)} within 1.5 times and ${within(2)} within 2 times.`);
