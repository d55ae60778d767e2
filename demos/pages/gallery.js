// What the gallery's pages share: the buttons, the tour, and a strip of frames for each mode.
//
// A page defines `modes`. Each has an id, a label, a line of code, a note, and `fix` if it is one. The page plays
// one mode for a round, and then the next, until someone picks one. It may also define `hooks`:
//   start(mode), stop()  a round begins, or ends
//   frame(time)          once in each frame
//   bar(ms)              the height of this frame's bar, where 1 is right; by default its length in refreshes
//   legend, figures()    what the bars are, and the text beside them
const ROUND_MS = 4000;
const GOOD = '#56b4e9', BAD = '#ff9f43';
const round = { mode: null, began: 0, elapsed: 0, refreshMs: 1000 / 60, gaps: [], worst: 0, odd: 0 };

// Stands for real work, and takes as long on every machine.
function work(ms) {
  const end = performance.now() + ms;
  while (performance.now() < end);
}

// Puts a ball on its track, on which it goes there and back once in a round.
function sweep(runner, time) {
  const lap = time / ROUND_MS * 2 % 2;
  runner.style.transform = `translateX(${100 * Math.min(lap, 2 - lap)}%)`;
}

// Gives a canvas one pixel for each of the screen's. An observer learns the size without forcing a layout.
function fitted(canvas) {
  new ResizeObserver(([{ contentRect }]) => {
    canvas.width = Math.round(contentRect.width * devicePixelRatio);
    canvas.height = Math.round(contentRect.height * devicePixelRatio);
  }).observe(canvas);
  return canvas.getContext('2d');
}

{
  const add = (parent, tag, properties) => parent.appendChild(Object.assign(document.createElement(tag), properties));
  const kind = mode => mode.fix ? 'fix' : 'fault';
  const aside = add(document.body, 'aside'), code = add(aside, 'code'), note = add(aside, 'p');
  const nav = add(document.body, 'nav'), footer = add(document.body, 'footer');
  const keys = add(footer, 'span');
  add(footer, 'span', { textContent: hooks.legend ?? 'A bar is a frame. Tall and orange: it came late.' });
  let touring = true, picked = modes[0], previous, figuresDue;

  const pick = (mode, tour) => {
    picked = mode;
    touring = tour;
  };

  const showFigures = () => {
    round.mode.output.textContent =
      hooks.figures?.() ?? `worst frame ${Math.round(round.worst)} ms\n${round.odd} late of ${round.gaps.length}`;
    figuresDue = round.elapsed + 200; // faster could not be read
  };

  const beginRound = (mode, time) => {
    if (round.mode) {
      showFigures();
      hooks.stop?.();
    }
    Object.assign(round, { mode, began: time, elapsed: 0, gaps: [], worst: 0, odd: 0 });
    figuresDue = 200;
    for (const each of modes) each.button.setAttribute('aria-pressed', each === mode);
    mode.strip.clearRect(0, 0, mode.strip.canvas.width, mode.strip.canvas.height);
    document.body.className = kind(mode);
    code.textContent = mode.code;
    note.textContent = mode.note;
    keys.textContent = `[1]–[${modes.length}] pick a mode    [0] ${touring ? 'touring them all' : 'tour them all'}`;
    hooks.start?.(mode);
  };

  const noteFrame = ms => {
    // No API gives the refresh rate, so every page leaves the first frames of a round in peace.
    if (round.gaps.push(ms) <= 7) round.refreshMs = [...round.gaps].sort((a, b) => a - b)[round.gaps.length - 1 >> 1];
    const size = hooks.bar?.(ms) ?? ms / round.refreshMs, isOdd = Math.abs(size - 1) > 0.4;
    round.worst = Math.max(round.worst, ms);
    round.odd += isOdd;
    const { strip } = round.mode, { width, height } = strip.canvas;
    const left = Math.round((round.elapsed - ms) / ROUND_MS * width), right = Math.round(round.elapsed / ROUND_MS * width);
    const tall = Math.max(2, Math.round(height * size / (size + 2)));
    strip.fillStyle = isOdd ? BAD : GOOD;
    strip.fillRect(left, height - tall, Math.max(1, right - left - (isOdd && right - left > 3 ? 1 : 0)), tall);
  };

  const onFrame = time => {
    requestAnimationFrame(onFrame);
    if (round.mode && time > previous) {
      round.elapsed = time - round.began;
      noteFrame(time - previous);
      if (round.elapsed >= figuresDue) showFigures();
      if (round.elapsed >= ROUND_MS) picked ??= modes[(modes.indexOf(round.mode) + touring) % modes.length];
    }
    if (picked) beginRound(picked, time);
    picked = null;
    previous = time;
    hooks.frame?.(time);
  };

  modes.forEach((mode, index) => {
    const row = add(nav, 'div', { className: kind(mode) });
    mode.button = add(row, 'button', { id: mode.id, textContent: `${index + 1}   ${mode.label}` });
    mode.button.onclick = () => pick(mode, false);
    mode.strip = fitted(add(row, 'canvas', { id: `${mode.id}-strip` }));
    mode.output = add(row, 'output');
  });
  addEventListener('keydown', ({ key, repeat, ctrlKey, altKey, metaKey }) => {
    if (repeat || ctrlKey || altKey || metaKey) return;
    if (key === '0') pick(modes[0], true);
    else if (modes[key - 1]) pick(modes[key - 1], false);
  });
  requestAnimationFrame(onFrame);
}
