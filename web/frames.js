// Calls the application when something is due, and draws only when it asks for a frame.
import { fitCanvas, measureScreen } from './display.js';
import { showNotice } from './dom.js';

/** More frames than a tap needs to reach a field. */
const mostFramesForATap = 8;

export class Frames {
  /** How many have been drawn. */
  count = 0;
  /** Nothing is waiting to be drawn. */
  idle = false;
  /** Until it is set, only `draw` calls the application. */
  running = false;
  /** After each frame. */
  onFrame = () => {};
  /** Whenever there is no further frame to draw. */
  onIdle = () => {};
  #request = 0;
  #timer = 0;
  #resized = true;
  #app;
  #gl;

  /**
   * @param {import('./types.js').Browser} app
   * @param {WebGL2RenderingContext} gl
   */
  constructor(app, gl) {
    this.#app = app;
    this.#gl = gl;
  }

  /** Something has happened that the application may have to act on. */
  wake() {
    this.idle = false;
    // Later, since the application itself may be calling.
    queueMicrotask(() => this.#update());
  }

  resize() {
    this.#resized = true;
    this.wake();
  }

  /** Draws now what would be drawn in the next few frames. */
  catchUp() {
    for (let i = 0; i < mostFramesForATap && this.#app.inputPending(); ++i) this.draw();
    this.draw(); // A field takes the focus a frame after the tap.
    this.draw();
  }

  draw() {
    if (this.#gl.isContextLost()) return;
    if (this.#resized) {
      const screen = measureScreen();
      fitCanvas(screen);
      this.#app.setScreen(screen);
      this.#resized = false;
    }
    const failure = this.#app.frame(performance.now() / 1000);
    if (this.#gl.isContextLost()) return;
    if (failure) showNotice(`Pinhole cannot go on drawing: ${failure}. Reload the page to try again.`);
    ++this.count;
    this.onFrame();
    if (!failure) this.wake();
  }

  #update() {
    if (!this.running || (this.#request && !document.hidden)) return;
    clearTimeout(this.#timer);
    const seconds = this.#app.update(performance.now() / 1000);
    if (seconds > 0 && seconds < Infinity) this.#timer = window.setTimeout(() => this.#update(), seconds * 1000);
    this.idle = seconds > 0 && !this.#resized;
    if (this.idle) {
      this.onIdle();
    } else {
      this.#request ||= requestAnimationFrame(() => {
        this.#request = 0;
        this.draw();
      });
    }
  }
}
