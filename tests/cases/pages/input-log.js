// Logs events as they pass the window, with those of the named fields that are set.
const nameOf = value => value === window ? 'window' : value instanceof Node ? value.id || value.nodeName : value;
const $ = id => document.getElementById(id);
function log(types, fields = '', more = () => '', options = {}) {
  for (const type of types.split(' '))
    document.addEventListener(type, event => {
      const shown = fields.split(' ').filter(name => event[name]).map(name =>
        event[name] === true ? name : `${name}=${JSON.stringify(nameOf(event[name]))}`);
      console.log([type, nameOf(event.target), ...shown, more(event)].join(' ').trim());
    }, {capture: true, ...options});
}
const CROSSING = 'pointerover pointerenter pointerout pointerleave mouseover mouseenter mouseout mouseleave';
const BUTTONS = 'pointerdown mousedown pointerup mouseup click auxclick dblclick contextmenu';
const FOCUS = 'focus blur focusin focusout';
const KEYS = 'keydown keypress keyup';
const matching = selector => [...document.querySelectorAll(selector)].map(nameOf).join('>');
