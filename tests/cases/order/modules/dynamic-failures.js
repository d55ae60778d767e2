// engines: chromium firefox; topic: each failure rejects every time, and none is reported
onerror = onunhandledrejection = onrejectionhandled = () => console.log('reported');
(async () => {
  for (const name of ['throwing', 'broken', 'missing', 'incomplete']) {
    for (let i = 0; i < 2; i++) await import(`./files/${name}.mjs`).catch((error) => console.log(name, error.name));
  }
  await import('bare').catch((error) => console.log('bare', error.name));
})();
