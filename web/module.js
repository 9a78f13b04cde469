// Loads the page's module. It comes in two parts (web/build/split.js), so that a first frame need not wait for both.
import createModule from 'app-module';
import { compileAsset } from './assets.js';

/** For code that is needed before its download has ended. Nothing but a blocking request can bring it in time. */
function compileRestNow() {
  const request = new XMLHttpRequest();
  request.open('GET', ASSETS['rest.wasm'], false);
  request.overrideMimeType('text/plain; charset=x-user-defined');
  request.send();
  return new WebAssembly.Module(Uint8Array.from(request.responseText, (character) => character.charCodeAt(0)));
}

export class ModuleLoader {
  #first = compileAsset('app.wasm');
  /** @type {Promise<WebAssembly.Module> | undefined} */
  #rest;
  /** @type {WebAssembly.Exports} */
  #exports = {};
  /** A published page has it all in one part. */
  #whole = STANDALONE;

  /** @returns {Promise<import('./types.js').AppModule>} */
  async instantiate() {
    const code = await this.#first;
    // Each function of the rest has a placeholder, which is named after its place in the table.
    const placeholders = new Proxy(
      {},
      {
        get:
          (_, place) =>
          (/** @type {unknown[]} */ ...values) => {
            if (!this.#whole) new WebAssembly.Instance(compileRestNow(), { primary: this.#exports });
            this.#whole = true;
            const table = Object.values(this.#exports).find((value) => value instanceof WebAssembly.Table);
            return table?.get(Number(place))(...values);
          },
      },
    );
    return new Promise((resolve, reject) => {
      createModule({
        instantiateWasm: (imports, done) => {
          const all = new Proxy(imports, { get: (_, name) => imports[String(name)] ?? placeholders });
          WebAssembly.instantiate(code, all).then((instance) => {
            this.#exports = instance.exports;
            done(instance);
          }, reject);
        },
      }).then(resolve, reject);
    });
  }

  fetchRest() {
    if (!this.#whole) this.#rest ??= compileAsset('rest.wasm');
  }

  /** After `instantiate`. */
  async complete() {
    this.fetchRest();
    const code = await this.#rest;
    if (code) await WebAssembly.instantiate(code, { primary: this.#exports }); // That puts its functions in the table.
    this.#whole = true;
  }
}
