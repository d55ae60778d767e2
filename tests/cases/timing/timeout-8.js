// engines: chromium firefox; wait: 3000; runs: 2; topic: as the name says, in milliseconds
let running = true, frames = 0, updates = 0, fresh = 0, repeated = 0, unseen = 0;
function frame() {
  if (!running) return;
  frames++;
  if (fresh === 0) repeated++; else unseen += fresh - 1;
  fresh = 0;
  requestAnimationFrame(frame);
}
setTimeout(() => requestAnimationFrame(() => {
  const began = performance.now();
  requestAnimationFrame(frame);
  (function step() { if (!running) return; updates++; fresh++; setTimeout(step, 8); })();
  setTimeout(() => {
    running = false;
    const rate = (count) => (count * 1000 / (performance.now() - began)).toFixed(1);
    console.log("frames_per_s", rate(frames));
    console.log("updates_per_s", rate(updates));
    console.log("repeated_per_s", rate(repeated));
    console.log("unseen_per_s", rate(unseen));
  }, 2500);
}), 300);
