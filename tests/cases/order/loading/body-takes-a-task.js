// engines: chromium firefox; topic: reading a body takes a task of its own
fetch('files/hello.txt').then(async (response) => {
  response.text().then((text) => console.log('body', text));
  console.log('used', response.bodyUsed);
  for (let i = 0; i < 20; i++) await null;
  console.log('20 microtasks');
  await response.text().catch((error) => console.log('again', error.name));
});
