// engines: chromium firefox; topic: a second import() runs nothing and still takes a task, and a query makes a new module
import('./files/leaf.mjs').then(async (first) => {
  const again = import('./files/leaf.mjs').then((second) => console.log('same', first === second));
  for (let i = 0; i < 20; i++) await null;
  console.log('20 microtasks');
  await again;
  console.log('same with a query', first === await import('./files/leaf.mjs?2'));
});
