// engines: node; topic: Timeout and Immediate objects, numeric ids, and refresh() after firing or clearing
const first = setTimeout(function (a, b) {
  console.log('fired', this === first, a, b, first._destroyed);
  if (!this.again) setImmediate(() => { console.log('done', first._destroyed); first.again = true; first.refresh(); });
}, 5, 'a', 'b');
console.log(typeof first, first.constructor.name, first.hasRef(), first.unref().hasRef(), first.ref().hasRef());
clearTimeout(+setTimeout(() => console.log('cleared by id')));
clearInterval(`${setTimeout(() => console.log('cleared by string'))}`);
setTimeout(() => console.log('closed')).close().refresh();
const immediate = setImmediate(() => {});
clearTimeout(undefined);
clearImmediate(immediate);
console.log(immediate.constructor.name, immediate.hasRef());
try { setTimeout('code'); } catch (e) { console.log(e.code, e.message); }
