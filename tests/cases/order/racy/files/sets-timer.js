console.log('file');
setTimeout(() => console.log('its timer'));
