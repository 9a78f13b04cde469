// Mouse, wheel, pen and touch.
import { canvas, framed } from './dom.js';
import { modifiersOf } from './keyboard.js';

/** For each of the DOM's buttons: Pinhole's number, and its bit in `buttons`. */
const buttons = [
  { id: 0, bit: 1 },
  { id: 2, bit: 4 },
  { id: 1, bit: 2 },
];
/** A notch of the wheel in pixels, lines and pages. */
const notch = [100, 3, 1];
/** A pinch on a trackpad comes as a wheel with Control, in much smaller steps. */
const pinchNotch = 12;
/** The least float, which stands for a pointer that is not over the canvas. */
const nowhere = -3.4028234663852886e38;

/**
 * @param {(event: import('./types.js').AppEvent) => void} send
 * @param {import('./keyboard.js').Keyboard} keyboard
 * @param {() => void} tapped Called within the gesture, which is when a browser lets a keyboard or a picker open.
 */
export function listenToPointers(send, keyboard, tapped) {
  const at = (/** @type {MouseEvent} */ event) => ({
    x: event.clientX * window.devicePixelRatio,
    y: event.clientY * window.devicePixelRatio,
  });

  /**
   * A second button's press or release comes as a move.
   * @param {PointerEvent} event
   */
  function mouse(event) {
    send({ type: 'pointerMove', ...at(event) });
    const button = buttons[event.button];
    if (!button) return;
    send({ type: event.buttons & button.bit ? 'pointerDown' : 'pointerUp', id: button.id, ...modifiersOf(event) });
  }

  for (const [name, type] of /** @type {const} */ ([
    ['pointerdown', 'touchDown'],
    ['pointermove', 'touchMove'],
    ['pointerup', 'touchUp'],
  ])) {
    canvas.addEventListener(name, (event) => {
      if (name === 'pointerdown') {
        canvas.setPointerCapture(event.pointerId);
        keyboard.takeFocus();
      }
      if (event.pointerType === 'mouse') mouse(event);
      else send({ type, ...at(event), id: event.pointerId });
    });
  }
  canvas.addEventListener('pointercancel', (event) => {
    send({ type: event.pointerType === 'mouse' ? 'focusLost' : 'touchCancel' });
  });
  canvas.addEventListener('pointerleave', (event) => {
    if (event.pointerType === 'mouse') send({ type: 'pointerMove', x: nowhere, y: nowhere });
  });
  canvas.addEventListener('touchend', (event) => {
    if (event.cancelable) event.preventDefault(); // The click that would follow takes the focus from the keyboard.
    if (event.touches.length === 0) tapped();
  });
  canvas.addEventListener('mousedown', (event) => {
    if (buttons[event.button]) event.preventDefault();
  });
  canvas.addEventListener('contextmenu', (event) => event.preventDefault());

  canvas.addEventListener(
    'wheel',
    (event) => {
      const browserZoom = event.ctrlKey && keyboard.controlHeld;
      const scrollingPast = framed && !document.hasFocus();
      if (browserZoom || scrollingPast) return;
      event.preventDefault();
      const step = event.ctrlKey ? pinchNotch : notch[event.deltaMode];
      send({ type: 'wheel', x: -event.deltaX / step, y: -event.deltaY / step });
    },
    { passive: false },
  );
}
