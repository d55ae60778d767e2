// engines: chromium firefox; wait: 3000; runs: 2; topic: as the name says, in milliseconds
const work = (ms) => { const end = performance.now() + ms; while (performance.now() < end); };
let running = true, frames = 0, budgets = [];
function frame() {
  if (!running) return;
  frames++;
  work(11);
  requestAnimationFrame(frame);
}
setTimeout(() => requestAnimationFrame(() => {
  const began = performance.now();
  requestAnimationFrame(frame);
  requestIdleCallback(function idle(deadline) {
    if (!running) return;
    budgets.push(deadline.timeRemaining());
    requestAnimationFrame(() => requestIdleCallback(idle));
  });
  setTimeout(() => {
    running = false;
    const rate = (count) => (count * 1000 / (performance.now() - began)).toFixed(1);
    console.log("frames_per_s", rate(frames));
    console.log("median_budget_ms", (budgets.sort((a, b) => a - b)[budgets.length >> 1] ?? 0).toFixed(1));
  }, 2500);
}), 300);
