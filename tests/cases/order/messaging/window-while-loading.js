// engines: firefox; topic: a message to the window waits until the page has loaded
addEventListener('message', () => console.log('message'));
addEventListener('load', () => console.log('load'));
postMessage(0);
setTimeout(() => console.log('timer'), 0);
