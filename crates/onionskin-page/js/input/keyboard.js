// Turns a key going down or up, or a character being typed, into the events that a US keyboard sends.
import { host, window } from '../core/host.js';
import { KeyboardEvent } from '../dom/event-kinds.js';
import { fire } from '../dom/events.js';
import { page } from '../dom/tree.js';
import { dropHiddenFocus } from '../html/element.js';
import { afterKeyDown, afterKeyPress, afterKeyUp, insertText } from './editing.js';

/** By code: `keyCode`, then `key` where it is not the code itself, then `key` with Shift. */
const KEYS = {
  Backspace: [8], Tab: [9], Enter: [13], Shift: [16], Control: [17], Alt: [18], Pause: [19], CapsLock: [20], Escape: [27],
  Space: [32, ' '], PageUp: [33], PageDown: [34], End: [35], Home: [36], ArrowLeft: [37], ArrowUp: [38], ArrowRight: [39],
  ArrowDown: [40], PrintScreen: [44], Insert: [45], Delete: [46], Meta: [91], ContextMenu: [93], NumLock: [144], ScrollLock: [145],
  Semicolon: [186, ';', ':'], Equal: [187, '=', '+'], Comma: [188, ',', '<'], Minus: [189, '-', '_'], Period: [190, '.', '>'],
  Slash: [191, '/', '?'], Backquote: [192, '`', '~'], BracketLeft: [219, '[', '{'], Backslash: [220, '\\', '|'],
  BracketRight: [221, ']', '}'], Quote: [222, "'", '"'], NumpadEnter: [13, 'Enter'], NumpadMultiply: [106, '*'],
  NumpadAdd: [107, '+'], NumpadSubtract: [109, '-'], NumpadDecimal: [110, '.'], NumpadDivide: [111, '/'],
};

const held = new Set();

/** @param {string} code @returns {[number, string?, string?]} */
function entryOf(code) {
  const [, family, name] = /^(Key|Digit|Numpad|F)([A-Z]|\d+)$/.exec(code) ?? [];
  switch (family) {
    case 'Key': return [name.charCodeAt(0), name.toLowerCase(), name];
    case 'Digit': return [48 + Number(name), name, ')!@#$%^&*('[name]];
    case 'Numpad': return [96 + Number(name), name];
    case 'F': return [111 + Number(name)];
    default: return KEYS[code] ?? [0];
  }
}

/** @returns {object} The modifier members of an event sent now. */
export function modifiers() {
  const isHeld = (name) => held.has(`${name}Left`) || held.has(`${name}Right`);
  return { shiftKey: isHeld('Shift'), ctrlKey: isHeld('Control'), altKey: isHeld('Alt'), metaKey: isHeld('Meta') };
}

/**
 * @param {string} code
 * @param {boolean} down
 * @param {string} [character] What the key gives, whatever Shift does.
 */
export function sendKey(code, down, character) {
  const repeat = down && held.has(code);
  if (down) held.add(code);
  else held.delete(code);
  const [, name = code, side] = /^(Shift|Control|Alt|Meta)(Left|Right)$/.exec(code) ?? [];
  const [keyCode, plain = name, shifted = plain] = entryOf(name);
  const state = modifiers();
  const key = character ?? (state.shiftKey ? shifted : plain);
  const location = { Left: 1, Right: 2 }[side] ?? (code.startsWith('Numpad') ? 3 : 0);
  const target = () => page.document.activeElement ?? page.document;
  const send = (type, number, charCode) => fire(target(), type, {
    bubbles: true, cancelable: true, composed: true, view: window, key, code, location, repeat, keyCode: number, which: number, charCode, ...state,
  }, KeyboardEvent);

  dropHiddenFocus();
  if (down && key !== 'Escape') page.activatedAt = host.now();
  if (!send(down ? 'keydown' : 'keyup', keyCode, 0)) return;
  if (!down) return afterKeyUp(target(), key);
  afterKeyDown(target(), key, state);
  const charCode = key === 'Enter' ? 13 : key.length === 1 && key.charCodeAt(0);
  if (charCode && !(state.ctrlKey || state.altKey || state.metaKey) && send('keypress', charCode, charCode)) afterKeyPress(target(), key);
}

/** @param {string} character One that no key gives arrives as text alone, as it does from an input method. */
export function typeCharacter(character) {
  const family = /^[a-z]$/i.test(character) ? [`Key${character.toUpperCase()}`] : Array.from({ length: 10 }, (_, digit) => `Digit${digit}`);
  const code = { '\n': 'Enter', '\t': 'Tab' }[character] ?? [...family, ...Object.keys(KEYS)].find((one) => entryOf(one).slice(1).includes(character));
  if (!code) return insertText(page.document.activeElement, character);
  for (const down of [true, false]) sendKey(code, down, character < ' ' ? undefined : character);
}
