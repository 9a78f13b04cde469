// Tells a tab's autosave from one that a closed tab has left.
import { storeName } from './file-store.js';

export class Locks {
  /** The files that this tab holds. @type {Map<string, () => void>} */
  own = new Map();
  /** @type {Set<string | undefined>} */
  #foreign = new Set();
  #available = false;

  /** Notes what other tabs hold. A site without HTTPS cannot ask, and takes nothing as held. */
  async open() {
    try {
      this.#foreign = new Set((await navigator.locks.query()).held?.map((lock) => lock.name));
      this.#available = true;
    } catch {
      this.#available = false;
    }
  }

  /** @param {string} file */
  heldElsewhere(file) {
    return this.#foreign.has(storeName + file);
  }

  /**
   * The page that this one has reloaded may not have let go yet.
   * @param {string} file
   */
  disregard(file) {
    this.#foreign.delete(storeName + file);
  }

  /** @param {string} file */
  take(file) {
    if (this.heldElsewhere(file)) return false;
    /** @type {Promise<void>} */
    const released = new Promise((release) => this.own.set(file, release));
    if (this.#available) navigator.locks.request(storeName + file, () => released);
    return true;
  }

  /** @param {string} file */
  release(file) {
    this.own.get(file)?.();
    this.own.delete(file);
  }
}
