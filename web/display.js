// The canvas: its WebGL context, its size, and what covers it.
import { canvas, element } from './dom.js';

export function createContext() {
  // The views have multisampled targets of their own, and a multisampled canvas could not be blitted to.
  return canvas.getContext('webgl2', { antialias: false, alpha: false, depth: false });
}

/** @returns {import('./types.js').Screen} */
export function measureScreen() {
  const density = window.devicePixelRatio;
  const { innerWidth: width, innerHeight: height, visualViewport: visible } = window;
  const safe = element('safe-area', HTMLElement).getBoundingClientRect();
  // The soft keyboard shrinks the visual viewport. So does the browser's own zoom, which covers nothing.
  const keyboardTop = visible && visible.scale < 1.01 ? visible.offsetTop + visible.height : height;
  const pixels = (/** @type {number} */ length) => Math.max(Math.round(length * density), 0);
  const covered = (/** @type {number} */ length) => (length < 1 ? 0 : pixels(length));
  return {
    width: Math.max(pixels(width), 1),
    height: Math.max(pixels(height), 1),
    density,
    left: covered(safe.left),
    top: covered(safe.top),
    right: covered(width - safe.right),
    bottom: covered(height - Math.min(safe.bottom, keyboardTop)),
    touch: matchMedia('(pointer: coarse)').matches,
    bare: new URLSearchParams(location.search).has('bare'),
  };
}

/**
 * Gives the canvas one pixel for each of the screen's. That clears it, so a frame must follow.
 * @param {import('./types.js').Screen} screen
 */
export function fitCanvas({ width, height, density }) {
  if (canvas.width !== width) canvas.width = width;
  if (canvas.height !== height) canvas.height = height;
  canvas.style.width = `${width / density}px`;
  canvas.style.height = `${height / density}px`;
}

/** @param {() => void} changed */
export function watchScreen(changed) {
  window.addEventListener('resize', changed);
  window.visualViewport?.addEventListener('resize', changed);
  new ResizeObserver(changed).observe(element('safe-area', HTMLElement));
  const watchDensity = () => {
    const query = matchMedia(`(resolution: ${window.devicePixelRatio}dppx)`);
    query.addEventListener(
      'change',
      () => {
        changed();
        watchDensity();
      },
      { once: true },
    );
  };
  watchDensity();
}

/** @param {boolean} on */
export function setFullScreen(on) {
  // An iPhone has none, nor has a frame that is not allowed it. The presentation then fills the page.
  if (on && document.fullscreenEnabled) document.documentElement.requestFullscreen().catch(() => {});
  if (!on && document.fullscreenElement) document.exitFullscreen();
}

/**
 * Colours the page's own parts, and the browser's bars, as the canvas is.
 * @param {boolean} light
 */
export function setTheme(light) {
  const root = document.documentElement;
  root.className = light ? 'light' : 'dark';
  const paper = getComputedStyle(root).getPropertyValue('--paper');
  document.querySelector('meta[name=theme-color]')?.setAttribute('content', paper);
}
