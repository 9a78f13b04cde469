// Keeps the address a link to what is on show, with a history entry for each step.
import { framed } from './dom.js';

/** Safari refuses more than a hundred changes of the history in half a minute. */
const pauseMilliseconds = 400;

export class Address {
  #app;
  /** Tells this visit's history entries from those before a reload. */
  #visit = Math.random();
  /** The document, step and answer of the present entry. Undefined until what the address names has opened. */
  #place = /** @type {string | undefined} */ (undefined);
  #fragment = '';
  #timer = 0;

  /**
   * @param {import('./types.js').Browser} app
   * @param {() => void} changed
   */
  constructor(app, changed) {
    this.#app = app;
    window.addEventListener('popstate', ({ state }) => {
      clearTimeout(this.#timer);
      this.#timer = 0;
      this.#place = undefined;
      const { opening, unsaved } = app.status();
      const sameDocument = state?.visit === this.#visit && state.opening === opening;
      // A lesson that is being written is newer than its link.
      if (sameDocument && unsaved) app.goTo(state.step, state.answered);
      else app.openLink(location.hash.slice(1));
      changed();
    });
  }

  /** @param {import('./types.js').Status} status */
  follow({ opening, step, answered, opens }) {
    if (opens) return;
    const place = `${opening} ${step} ${answered}`;
    const state = { visit: this.#visit, opening, step, answered };
    if (place === this.#place) {
      this.#timer ||= window.setTimeout(() => {
        this.#timer = 0;
        if (this.#app.fragment() !== this.#fragment) this.#write('replaceState', state);
      }, pauseMilliseconds);
      return;
    }
    clearTimeout(this.#timer);
    this.#timer = 0;
    if (this.#place === undefined) {
      // The address stays as it came, so that a link that failed can be tried again.
      this.#fragment = this.#app.fragment();
      history.replaceState(state, '');
    } else {
      this.#write(framed ? 'replaceState' : 'pushState', state);
    }
    this.#place = place;
  }

  /** The fragment that the address has, or is about to have. */
  latest() {
    const fragment = this.#app.fragment();
    return this.#place === undefined || fragment === this.#fragment ? location.hash.slice(1) : fragment;
  }

  /**
   * @param {'pushState' | 'replaceState'} how
   * @param {object} state
   */
  #write(how, state) {
    const fragment = this.#app.fragment();
    try {
      history[how](state, '', location.href.replace(/#.*/, '') + (fragment && `#${fragment}`));
      this.#fragment = fragment;
    } catch {
      // The browser has had too many; the next change brings the address up to date.
    }
  }
}
