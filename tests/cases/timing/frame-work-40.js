// engines: chromium firefox; wait: 3000; runs: 2; topic: as the name says, in milliseconds
const work = (ms) => { const end = performance.now() + ms; while (performance.now() < end); };
let running = true, frames = 0;
function frame() {
  if (!running) return;
  frames++;
  work(40);
  requestAnimationFrame(frame);
}
setTimeout(() => requestAnimationFrame(() => {
  const began = performance.now();
  requestAnimationFrame(frame);
  setTimeout(() => {
    running = false;
    const rate = (count) => (count * 1000 / (performance.now() - began)).toFixed(1);
    console.log("frames_per_s", rate(frames));
  }, 2500);
}), 300);
