// Loads the page's module. It comes in parts (web/build/split.js), so that a first frame need not wait for them all.
import createModule from 'app-module';
import { compileAsset } from './assets.js';

/** Those after the first. Each needs the ones before it. A published page has it all in one. */
const laterParts = STANDALONE ? [] : ['steps', 'rest'];

/**
 * For code that is needed before its download has ended. Nothing but a blocking request can bring it in time.
 * @param {string} part
 */
function compileNow(part) {
  const request = new XMLHttpRequest();
  request.open('GET', ASSETS[`${part}.wasm`], false);
  request.overrideMimeType('text/plain; charset=x-user-defined');
  request.send();
  return new WebAssembly.Module(Uint8Array.from(request.responseText, (character) => character.charCodeAt(0)));
}

/** @param {string} last */
const partsThrough = (last) => laterParts.slice(0, laterParts.indexOf(last) + 1);

export class ModuleLoader {
  #first = compileAsset('app.wasm');
  /** @type {Map<string, Promise<WebAssembly.Module>>} */
  #fetched = new Map();
  /** The parts whose functions are in the table. @type {Set<string>} */
  #linked = new Set();
  /** @type {WebAssembly.Exports} */
  #exports = {};

  /** @returns {Promise<import('./types.js').AppModule>} */
  async instantiate() {
    const code = await this.#first;
    return new Promise((resolve, reject) => {
      createModule({
        instantiateWasm: (imports, done) => {
          const all = new Proxy(imports, {
            get: (_, name) => imports[String(name)] ?? this.#placeholders(String(name)),
          });
          WebAssembly.instantiate(code, all).then((instance) => {
            this.#exports = instance.exports;
            done(instance);
          }, reject);
        },
      }).then(resolve, reject);
    });
  }

  /**
   * Starts on the downloads up to that part.
   * @param {string} last
   */
  fetch(last) {
    for (const part of partsThrough(last)) {
      if (this.#fetched.has(part) || this.#linked.has(part)) continue;
      const code = compileAsset(`${part}.wasm`);
      code.catch(() => {}); // `link` will throw it.
      this.#fetched.set(part, code);
    }
  }

  /**
   * After `instantiate`.
   * @param {string} last
   */
  async link(last) {
    this.fetch(last);
    for (const part of partsThrough(last)) {
      const code = !this.#linked.has(part) && (await this.#fetched.get(part));
      if (code) await WebAssembly.instantiate(code, { primary: this.#exports });
      this.#linked.add(part);
    }
  }

  /**
   * Each function of a later part has a placeholder, which is named after its place in the table.
   * @param {string} last
   */
  #placeholders(last) {
    /** @type {(place: number, values: unknown[]) => unknown} */
    const call = (place, values) => {
      for (const part of partsThrough(last)) {
        if (!this.#linked.has(part)) new WebAssembly.Instance(compileNow(part), { primary: this.#exports });
        this.#linked.add(part);
      }
      const table = Object.values(this.#exports).find((value) => value instanceof WebAssembly.Table);
      return table?.get(place)(...values);
    };
    return new Proxy(
      {},
      {
        get:
          (_, place) =>
          (/** @type {unknown[]} */ ...values) =>
            call(Number(place), values),
      },
    );
  }
}
