// The page's files, kept from visit to visit:
//   /state/…      preferences and autosaves, in localStorage, whose writes outlast a closing tab;
//   /files/BOX/…  what the user has chosen or saved, in IndexedDB, as is state that is too large for localStorage.
import { childrenOf } from './folders.js';

/** @typedef {{modified: number, text?: string, blob?: Blob}} Entry */

/** Sites in other folders of the host have stores of their own, and so has each published page. */
export const storeName = `pinhole:${STANDALONE ? location.pathname : new URL('.', location.href).pathname}:`;
const hasDatabase = `${storeName}database`;
const mostLocalCharacters = 1_000_000;
const day = 24 * 60 * 60 * 1000;

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

export class FileStore {
  /** False where the browser lets the page keep nothing. */
  persistent = false;
  /** Called with the name of a file that will not outlast the page. @type {(name: string) => void} */
  onFull = () => {};
  /** @type {Map<string, Entry>} */
  #entries = new Map();
  /** @type {Promise<IDBDatabase> | undefined} */
  #database;
  /** @type {Set<string>} */
  #unkept = new Set();

  /** Reads what earlier visits have left. Without this call nothing is kept. */
  async open() {
    try {
      for (const key of Object.keys(localStorage).filter((name) => name.startsWith(`${storeName}/`))) {
        this.#entries.set(key.slice(storeName.length), JSON.parse(localStorage[key]));
      }
      this.persistent = true;
      if (!localStorage[hasDatabase]) return; // Opening one would delay a first visit.
      for (const { name, modified, blob } of await resultOf((await this.#transaction('readonly')).store.getAll())) {
        const text = name.startsWith('/state/') ? await blob.text() : undefined;
        if (modified > (this.#entries.get(name)?.modified ?? 0)) this.#entries.set(name, { modified, blob, text });
      }
      this.#dropUnused();
    } catch {
      // The page runs on what could be read.
    }
  }

  /** True on a first visit, from when `open` has been called. */
  isEmpty() {
    return this.#entries.size === 0;
  }

  /** A new folder for files that belong together. */
  newBox() {
    const digits = [...crypto.getRandomValues(new Uint8Array(8))].map((byte) => byte.toString(16).padStart(2, '0'));
    return `/files/${digits.join('')}`;
  }

  /**
   * Takes a file, which `keep` will store.
   * @param {string} name
   * @param {Blob} blob
   */
  add(name, blob) {
    this.#entries.set(name, { modified: Date.now(), blob });
    this.#unkept.add(name);
  }

  /**
   * Takes the lesson of a published page, and gives its name. Where the page is hosted, links can name it.
   * @param {Blob} blob
   */
  addPublished(blob) {
    const name = location.protocol === 'file:' ? '/published/lesson.json' : '/site/lesson.json';
    this.#entries.set(name, { modified: 0, blob });
    return name;
  }

  /** Stores what was added. That copies it, so it waits until the files have been opened. */
  keep() {
    for (const name of this.#unkept) this.#store(name, () => {}); // The user still has the original.
    this.#unkept.clear();
  }

  /** What a worker may read. */
  blobs() {
    /** @type {Map<string, Blob>} */
    const blobs = new Map();
    for (const [name, { blob }] of this.#entries) if (blob && !name.startsWith('/state/')) blobs.set(name, blob);
    return blobs;
  }

  // The rest is what shell/web/page_storage.cpp calls. It sees only the state, since a blob cannot be read at once.

  /** @param {string} name */
  info(name) {
    const entry = this.#entries.get(name);
    return entry?.text === undefined
      ? undefined
      : { folder: false, size: new Blob([entry.text]).size, modified: entry.modified };
  }

  /** @param {string} folder */
  list(folder) {
    return childrenOf(this.#entries.keys(), folder);
  }

  /**
   * @param {string} name
   * @returns {import('./types.js').OpenFile | string}
   */
  openFile(name) {
    const text = this.#entries.get(name)?.text;
    if (text === undefined) return 'there is no such file';
    const bytes = new TextEncoder().encode(text);
    return { size: bytes.length, read: (offset, into) => into.set(bytes.subarray(offset, offset + into.length)) };
  }

  /**
   * @param {string} name
   * @param {string} text
   */
  write(name, text) {
    const old = this.#entries.get(name);
    if (old?.text === text) return;
    // The stored copy stays until the new one has taken its place, since the tab may close before that.
    const entry = { modified: Date.now(), text };
    this.#entries.set(name, entry);
    if (!this.persistent) return;
    if (text.length <= mostLocalCharacters && this.#storeLocally(name, entry)) {
      if (old?.blob) this.#erase(name);
      return;
    }
    this.#entries.set(name, { ...entry, blob: new Blob([text]) });
    this.#store(name, this.onFull);
  }

  /** @param {string} name A file or a folder. */
  remove(name) {
    const found = [...this.#entries].filter(([each]) => each === name || each.startsWith(`${name}/`));
    for (const [each, { blob }] of found) {
      this.#entries.delete(each);
      if (!this.persistent) continue;
      localStorage.removeItem(storeName + each);
      if (blob) this.#erase(each);
    }
    return found.length > 0;
  }

  /** @param {string} name */
  #erase(name) {
    this.#transaction('readwrite')
      .then(({ store }) => store.delete(name))
      .catch(() => {});
  }

  /**
   * @param {string} name
   * @param {Entry} entry
   */
  #storeLocally(name, entry) {
    try {
      localStorage.setItem(storeName + name, JSON.stringify(entry));
      return true;
    } catch {
      return false;
    }
  }

  /**
   * @param {string} name
   * @param {(name: string) => void} failed
   */
  async #store(name, failed) {
    const entry = this.#entries.get(name);
    if (!entry || !this.persistent) return;
    try {
      const { store, transaction } = await this.#transaction('readwrite');
      transaction.onabort = () => failed(name);
      store.put({ name, modified: entry.modified, blob: entry.blob });
      transaction.commit();
    } catch {
      failed(name);
    }
  }

  /** @param {IDBTransactionMode} mode */
  async #transaction(mode) {
    if (!this.#database) {
      localStorage[hasDatabase] = 'true';
      const request = indexedDB.open(storeName);
      request.onupgradeneeded = () => request.result.createObjectStore('files', { keyPath: 'name' });
      this.#database = resultOf(request);
    }
    const transaction = (await this.#database).transaction('files', mode);
    return { transaction, store: transaction.objectStore('files') };
  }

  /** Drops the boxes that no recent file or autosave names. For a day another tab may still be showing them. */
  #dropUnused() {
    const state = [...this.#entries.values()].map(({ text }) => text ?? '').concat(Object.values(sessionStorage));
    for (const [name, { modified }] of this.#entries) {
      const box = name.match(/^\/files\/\w+/)?.[0];
      if (box && modified < Date.now() - day && !state.some((text) => text.includes(box))) this.remove(box);
    }
  }
}
