// Carries out an event of the input script.
import { resizeWindow } from '../css/rendering.js';
import { sendKey, typeCharacter } from './keyboard.js';
import { moveMouse, moveMouseOnto, pressMouse, releaseMouse, turnWheel } from './mouse.js';
import { sendFinger, tapOn } from './touch.js';

const BUTTONS = { left: 0, middle: 1, right: 2 };

/** @param {number} button @param {number} times */
function clickMouse(button, times) {
  for (let detail = 1; detail <= times; detail++) {
    pressMouse(button, detail);
    releaseMouse(button, detail);
  }
}

/** What the mouse does once it is in place. */
const MOUSE = {
  mousemove() {},
  mousedown: (button = 'left') => pressMouse(BUTTONS[button], 1),
  mouseup: (button = 'left') => releaseMouse(BUTTONS[button], 1),
  click: () => clickMouse(BUTTONS.left, 1),
  dblclick: () => clickMouse(BUTTONS.left, 2),
  rightclick: () => clickMouse(BUTTONS.right, 1),
  wheel: (across, down) => turnWheel(Number(across), Number(down)),
};

/** @param {string} event As `InputEvent` in the onionskin crate writes it. */
export function sendInput(event) {
  const [action, ...words] = event.split(' ');
  const [rest, [x, y, finger]] = [words.join(' '), words.map(Number)];
  if (action === 'keydown' || action === 'keyup') sendKey(rest, action === 'keydown');
  else if (action === 'type') typeCharacter(rest.startsWith('"\\') ? JSON.parse(rest) : rest.slice(1, -1));
  else if (action === 'resize') resizeWindow(x, y);
  else if (action === 'tap') tapOn(rest);
  else if (action.startsWith('touch')) sendFinger(finger, x, y, action !== 'touchend');
  else if (!Number.isNaN(x)) {
    moveMouse(x, y, !(action === 'mouseup' && words.length > 2));
    MOUSE[action](...words.slice(2));
  } else if (moveMouseOnto(rest)) MOUSE[action]();
}
