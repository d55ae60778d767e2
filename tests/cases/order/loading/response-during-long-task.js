// engines: chromium; topic: a response that came during a long task goes before what that task posts at its end
setTimeout(() => {
  fetch('files/hello.txt').then(() => console.log('response'));
  const end = performance.now() + 100;
  while (performance.now() < end);
  setTimeout(() => console.log('timer'));
  console.log('task ends');
}, 50);
