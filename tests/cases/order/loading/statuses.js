// engines: chromium firefox; topic: a missing file and a POST are responses, and a bad URL is an error
const show = (response) => console.log(response.status, response.statusText, response.ok, response.headers.get('Content-Type'));
fetch('files/data.json').then(show)
  .then(() => fetch('files/missing.json')).then(show)
  .then(() => fetch('files/data.json', { method: 'POST', body: 'x' })).then(show)
  .then(() => fetch('data:;base64,YQ')).then(show)
  .then(() => fetch('data:no-comma')).catch((error) => console.log(String(error)));
