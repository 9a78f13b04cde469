// Runs each job in a Web Worker, so that the page goes on meanwhile. Ending the worker cancels the job.
import { compileAsset, fetchAsset, hostedFiles } from './assets.js';

/** @type {Promise<[WebAssembly.Module, string]> | undefined} */
let program;
/** A worker that has finished a small job. One that has grown is ended, since it never gives memory back. */
let spare = /** @type {Worker | undefined} */ (undefined);
const smallJobBytes = 2e6;
/** A slider that changes a shape would start and cancel a job in every frame. */
const delayMilliseconds = { load: 0, lods: 100 };

/**
 * The address of a script made of the site's, in that order.
 * @param {string[]} names
 */
async function fetchScript(names) {
  const texts = await Promise.all(names.map(async (name) => (await fetchAsset(`${name}.js`)).text()));
  // A worker made from a blob is under the page's content security policy.
  return URL.createObjectURL(new Blob(texts, { type: 'text/javascript' }));
}

/** The workers' module and script. */
function fetchProgram() {
  program ??= Promise.all([compileAsset('worker.wasm'), fetchScript(['worker'])]);
  program.catch(() => (program = undefined));
  return program;
}

/** Has a worker ready for a job that is sure to come. */
export async function prepareWorker() {
  const [, script] = await fetchProgram();
  spare ??= new Worker(script);
}

/** The largest file to try. A phone ends a tab that takes too much memory, without a word. */
function largestFile() {
  const gigabytes = navigator.deviceMemory ?? (matchMedia('(pointer: coarse)').matches ? 2 : 8);
  return Math.min(gigabytes, 8) * 125e6;
}

/** @param {import('./types.js').Message} message */
function sizeOf(message) {
  return message.reduce((sum, part) => sum + part.length, 0);
}

/**
 * Puts the bytes of the named files in their place.
 * @param {import('./types.js').JobOrder['files']} files
 * @param {Set<string>} names
 */
async function readHere(files, names) {
  for (const name of names) {
    const read = /** @type {Blob} */ (files.get(name)).arrayBuffer();
    files.set(
      name,
      await read.then(
        (buffer) => new Uint8Array(buffer),
        () => null,
      ),
    );
  }
}

export class Job {
  done = false;
  progress = 0;
  /** @type {import('./types.js').Message | undefined} */
  result;
  /** Why there is no result, as the C++ has said it. */
  error = '';
  /** Or what the browser has done, to follow the name of what was being read. */
  failure = '';
  /** @type {Worker | undefined} */
  #worker;
  #ended;

  /**
   * @param {import('./types.js').JobKind} kind
   * @param {import('./types.js').Message} message
   * @param {import('./types.js').JobOrder['files']} files
   * @param {() => void} ended
   */
  constructor(kind, message, files, ended) {
    this.#ended = ended;
    this.#start(kind, message, files, []).catch((error) => this.#notFetched(error));
  }

  cancel() {
    this.done = true;
    this.#worker?.terminate();
    this.#worker = undefined;
  }

  /**
   * @param {import('./types.js').JobKind} kind
   * @param {import('./types.js').Message} message
   * @param {import('./types.js').JobOrder['files']} files
   * @param {string[]} decoders Those that the file has turned out to need.
   */
  async #start(kind, message, files, decoders) {
    if (delayMilliseconds[kind]) await new Promise((resolve) => setTimeout(resolve, delayMilliseconds[kind]));
    const [module, script] = await fetchProgram();
    const withDecoders = decoders.length > 0 && (await fetchScript([...decoders, 'worker']));
    if (this.done) return;
    const worker = (this.#worker = withDecoders ? new Worker(withDecoders) : (spare ?? new Worker(script)));
    if (worker === spare) spare = undefined;
    worker.onerror = (event) => this.#end({ failure: `the browser has stopped reading it (${event.message})` });
    worker.onmessage = ({ data }) => {
      if ('progress' in data) {
        this.progress = data.progress;
      } else if ('fetched' in data) {
        hostedFiles.add(data.fetched);
      } else if ('lacks' in data) {
        worker.terminate();
        this.#start(kind, data.message, files, [...decoders, data.lacks]).catch((error) => this.#notFetched(error));
      } else if ('unread' in data) {
        worker.terminate();
        readHere(files, data.unread)
          .then(() => this.#start(kind, data.message, files, decoders))
          .catch((error) => this.#notFetched(error));
      } else if (!this.done) {
        if (!spare && data.result && sizeOf(data.result) < smallJobBytes) [spare, this.#worker] = [worker, undefined];
        this.#end(data);
      }
    };
    const site = location.protocol === 'file:' ? '' : new URL('.', location.href).href;
    /** @type {import('./types.js').JobOrder} */
    const order = { module, kind, message, files, site, largestFile: largestFile() };
    worker.postMessage(
      order,
      message.map((part) => part.buffer),
    );
  }

  /** @param {Error} error */
  #notFetched(error) {
    this.#end({ failure: `Pinhole's file readers could not be fetched (${error.message})` });
  }

  /** @param {Partial<Job>} outcome */
  #end(outcome) {
    Object.assign(this, outcome);
    this.cancel();
    this.#ended();
  }
}
