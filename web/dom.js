// The page's elements.

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 */
export function element(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no #${id}`);
  return found;
}

export const canvas = element('canvas', HTMLCanvasElement);

/** Whether the page is in an iframe, where it shares the history, the wheel and the focus with another page. */
export const framed = window.parent !== window;

/**
 * Covers the page with a sentence, or with an empty one uncovers it.
 * @param {string} text
 */
export function showNotice(text) {
  element('notice', HTMLElement).textContent = text;
}

/**
 * Changes an element only if its text differs, since a screen reader reads out every change.
 * @param {string} id
 * @param {string} text
 */
export function setText(id, text) {
  const target = element(id, HTMLElement);
  if (target.textContent !== text) target.textContent = text;
}
