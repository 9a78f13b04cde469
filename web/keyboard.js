// Keys, the soft keyboard and the clipboard.
import { canvas, element } from './dom.js';

/** The keys that are Pinhole's by name. F5, F11 and the like stay the browser's. */
const namedKeys = new Set([
  'Tab',
  'ArrowLeft',
  'ArrowRight',
  'ArrowUp',
  'ArrowDown',
  'PageUp',
  'PageDown',
  'Home',
  'End',
  'Delete',
  'Backspace',
  'Enter',
  'Escape',
  'F1',
  'F2',
]);
/** Those that it takes with Control or Command, and those that it takes besides while a field is typed in. */
const controlKeys = new Set(['z', 'y', 's', 'o']);
const typingControlKeys = new Set([
  'a',
  'c',
  'x',
  'ArrowLeft',
  'ArrowRight',
  'Home',
  'End',
  'Backspace',
  'Delete',
  'Enter',
]);
/** What the hidden field holds at rest, so that a soft keyboard's Backspace has something to delete. */
const padding = ' '.repeat(32);

/** @param {KeyboardEvent | MouseEvent} event */
export function modifiersOf(event) {
  return { control: event.ctrlKey || event.metaKey, shift: event.shiftKey, alt: event.altKey };
}

/**
 * A letter goes by what it types, and by its place on a keyboard that is not Latin. A digit goes by its place.
 * @param {KeyboardEvent} event
 */
function keyOf({ key, code }) {
  if (namedKeys.has(key)) return key;
  if ([...key].length !== 1) return '';
  if (code.startsWith('Digit')) return code.slice(-1);
  if (key <= '~') return key.toLowerCase();
  return code.startsWith('Key') ? code.slice(-1).toLowerCase() : '';
}

export class Keyboard {
  controlHeld = false;
  /** What was last pasted or copied here. A page cannot read the system's clipboard at will. */
  clipboard = '';
  #field = element('typing', HTMLTextAreaElement);
  #text = padding;
  #typing = false;
  /** @type {Map<string, string>} The keys that are down, by their place. */
  #held = new Map();
  #send;

  /** @param {(event: import('./types.js').AppEvent) => void} send */
  constructor(send) {
    this.#send = send;
    window.addEventListener('keydown', (event) => this.#keyDown(event));
    window.addEventListener('keyup', (event) => this.#keyUp(event));
    window.addEventListener('blur', () => {
      this.controlHeld = false;
      this.#held.clear();
      send({ type: 'focusLost' });
    });
    window.addEventListener('paste', (event) => {
      event.preventDefault();
      this.clipboard = event.clipboardData?.getData('text/plain').replaceAll('\r\n', '\n') ?? '';
      this.#press('v', { control: true });
    });
    this.#field.addEventListener('input', () => this.#sendEdit());
  }

  /** A press on the canvas. It may move the caret, so what the soft keyboard was composing is over. */
  takeFocus() {
    if (this.#typing) this.#reset();
    (this.#typing ? this.#field : canvas).focus({ preventScroll: true });
  }

  /**
   * Shows the soft keyboard while a field is typed in. It is always the whole one, since a number may be `sqrt(2)`.
   * @param {boolean} typing
   * @param {boolean} again The user may have put it away unseen, and a tap brings it back.
   */
  follow(typing, again) {
    if (typing === this.#typing && !(typing && again)) return;
    this.#typing = typing;
    this.#field.blur();
    this.takeFocus();
  }

  /**
   * @param {string} text
   * @returns {Promise<boolean>} Whether the system's clipboard has it.
   */
  async copy(text) {
    this.clipboard = text;
    try {
      await navigator.clipboard.writeText(text);
      return true;
    } catch {
      // A site without HTTPS, or a frame, has only the older way.
      this.#field.value = text;
      this.#field.focus({ preventScroll: true });
      this.#field.select();
      const copied = document.execCommand('copy');
      this.takeFocus();
      return copied;
    }
  }

  /** @param {KeyboardEvent} event */
  #keyDown(event) {
    if (event.key === 'Control') this.controlHeld = true;
    if (event.isComposing || event.keyCode === 229 || document.querySelector('dialog[open]')) return;
    if (event.target instanceof HTMLButtonElement && [' ', 'Enter'].includes(event.key)) return;
    const key = keyOf(event);
    const modifiers = modifiersOf(event);
    const character = [...event.key].length === 1;
    // AltGr comes as Control with Alt, and a Mac's Option as Alt; both type.
    const composed = this.#typing && character && modifiers.alt && !event.metaKey && !/[a-z\d]/i.test(event.key);
    if (composed) {
      this.#type(event.key);
    } else if (modifiers.alt || (key === 'Tab' && !this.#typing)) {
      return;
    } else if (modifiers.control) {
      if (!controlKeys.has(key) && !(this.#typing && typingControlKeys.has(key))) return;
      this.#press(key, modifiers); // A Mac reports no release while Command is down.
    } else {
      if (!event.repeat) this.#send({ type: 'keyDown', key, ...modifiers });
      this.#held.set(event.code, key);
      if (character) this.#type(event.key);
      if (!key && !character) return;
    }
    event.preventDefault();
    if (this.#typing) this.#reset();
  }

  /** @param {KeyboardEvent} event */
  #keyUp(event) {
    if (event.key === 'Control') this.controlHeld = false;
    const key = this.#held.get(event.code);
    if (this.#held.delete(event.code)) this.#send({ type: 'keyUp', key, ...modifiersOf(event) });
  }

  /** A soft keyboard or an input method tells of no keys, only of the field's new text. */
  #sendEdit() {
    const before = [...this.#text];
    const after = [...this.#field.value];
    let same = 0;
    while (same < before.length && before[same] === after[same]) ++same;
    for (let i = same; i < before.length; ++i) this.#press('Backspace');
    for (const character of after.slice(same)) {
      if (character === '\n') this.#press('Enter');
      else this.#type(character);
    }
    this.#text = this.#field.value;
    if (after.length < padding.length / 2) this.#reset();
  }

  #reset() {
    this.#field.value = this.#text = padding;
    this.#field.setSelectionRange(padding.length, padding.length);
  }

  /** @param {string} character */
  #type(character) {
    this.#send({ type: 'text', id: character.codePointAt(0) });
  }

  /** @param {string} key */
  #press(key, modifiers = {}) {
    this.#send({ type: 'keyDown', key, ...modifiers });
    this.#send({ type: 'keyUp', key });
  }
}
