// Does one job of web/jobs.js with the worker's module, and gives it the user's files and those beside the page.
import createModule from 'worker-module';
import { childrenOf } from '../folders.js';

const missing = 'there is no such file';
const changedOrGone = 'it has changed or gone since it was chosen; choose it again';

class WorkerFiles {
  /** The user's files that could not be read here. @type {Set<string>} */
  unread = new Set();
  /** @type {Map<string, Uint8Array | string>} Hosted files, or why they could not be had. */
  #fetched = new Map();
  #order;

  /** @param {import('../types.js').JobOrder} order */
  constructor(order) {
    this.#order = order;
  }

  /** @param {string} name */
  info(name) {
    const file = this.#find(name);
    if (typeof file === 'string')
      return this.list(name).length > 0 ? { folder: true, size: 0, modified: 0 } : undefined;
    return { folder: false, size: file instanceof Blob ? file.size : file.length, modified: 0 };
  }

  /** @param {string} folder */
  list(folder) {
    return childrenOf(this.#order.files.keys(), folder);
  }

  /**
   * @param {string} name
   * @returns {import('../types.js').OpenFile | string}
   */
  openFile(name) {
    const file = this.#find(name);
    if (typeof file === 'string') return file;
    const size = file instanceof Blob ? file.size : file.length;
    if (size > this.#order.largestFile) {
      const megabytes = (/** @type {number} */ bytes) => `${Math.ceil(bytes / 1e6)} MB`;
      return (
        `at ${megabytes(size)} it is too large for this device, whose browser takes ` +
        `${megabytes(this.#order.largestFile)}. Pinhole for the desktop opens larger files`
      );
    }
    /** @type {import('../types.js').OpenFile['read']} */
    const read = (offset, into) => {
      const end = offset + into.length;
      if (!(file instanceof Blob)) return into.set(file.subarray(offset, end));
      try {
        return into.set(new Uint8Array(new FileReaderSync().readAsArrayBuffer(file.slice(offset, end))));
      } catch {
        this.unread.add(name);
        return changedOrGone;
      }
    };
    return { size, read };
  }

  /** @param {string} name Absolute, with no `.` or `..` in it. */
  #find(name) {
    if (this.#order.files.get(name) === null) return changedOrGone;
    const found = this.#order.files.get(name) ?? this.#fetched.get(name) ?? this.#fetch(name);
    if (!(found instanceof Blob)) this.#fetched.set(name, found);
    return found;
  }

  /** @param {string} name */
  #fetch(name) {
    const { site } = this.#order;
    const [, top, ...parts] = name.split('/');
    // Some servers take a backslash for a slash, and `..;` for `..`.
    if (!site || top !== 'site' || parts.length === 0 || parts.some((part) => /\\|^\.\./.test(part))) return missing;
    const request = new XMLHttpRequest();
    request.open('GET', site + parts.map(encodeURIComponent).join('/'), false);
    request.responseType = 'arraybuffer';
    try {
      request.send();
    } catch {
      return 'it could not be fetched; is this device online?';
    }
    if (request.status === 404) return 'there is no such file beside the page';
    if (request.status !== 200) return `the server answers ${request.status}`;
    if (!request.responseURL.startsWith(site)) return 'the server sends it from outside this site';
    postMessage({ fetched: request.responseURL });
    return request.response ? new Uint8Array(request.response) : 'it is too large for this device';
  }
}

/** @type {import('../types.js').WorkerModule | undefined} */
let module;

self.onmessage = async (/** @type {MessageEvent<import('../types.js').JobOrder>} */ { data: order }) => {
  try {
    module ??= await createModule({
      instantiateWasm: (imports, done) => done(new WebAssembly.Instance(order.module, imports)),
    });
    /** @type {Record<string, Function>} */
    const decoders = {};
    for (const [name, ready] of Object.entries(self.decoders ?? {})) decoders[name] = await ready;
    let lacks = '';
    self.decode = (name, ...rest) => (name in decoders ? decoders[name](...rest) : void (lacks = name));
    const files = new WorkerFiles(order);
    const result = module.runJob(order.kind, [...order.message], files, (progress) => postMessage({ progress }));
    if (lacks) postMessage({ lacks, message: order.message });
    // In WebKit, a page from a download folder can read files that its workers cannot.
    else if (files.unread.size > 0 && self.origin === 'null')
      postMessage({ unread: files.unread, message: order.message });
    else if (typeof result === 'string') postMessage({ error: result });
    else
      postMessage(
        { result },
        result.map((part) => part.buffer),
      );
  } catch (error) {
    const full = error instanceof RangeError;
    postMessage({ failure: full ? 'it is too large for this device' : `it could not be read (${error})` });
  }
};
