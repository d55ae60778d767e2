// engines: chromium firefox; wait: 3000; runs: 2; topic: as the name says, in milliseconds
const work = (ms) => { const end = performance.now() + ms; while (performance.now() < end); };
let running = true, frames = 0, tasks = 0;
function frame() {
  if (!running) return;
  frames++;
  requestAnimationFrame(frame);
}
setTimeout(() => requestAnimationFrame(() => {
  const began = performance.now();
  requestAnimationFrame(frame);
  const channel = new MessageChannel();
  channel.port1.onmessage = () => { if (!running) return; tasks++; work(10); channel.port2.postMessage(0); };
  channel.port2.postMessage(0);
  setTimeout(() => {
    running = false;
    const rate = (count) => (count * 1000 / (performance.now() - began)).toFixed(1);
    console.log("frames_per_s", rate(frames));
    console.log("tasks_per_s", rate(tasks));
  }, 2500);
}), 300);
