#!/usr/bin/env node
const name = 'folder';
Promise.resolve().then(() => console.log('promise of folder'));
module.exports = { name };
