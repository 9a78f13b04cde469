// The application's platform: what shell/web/ calls, and the parts of the page that serve it.
import { fetchAsset } from './assets.js';
import { setFullScreen } from './display.js';
import { Frames } from './frames.js';
import { Job } from './jobs.js';
import { Keyboard } from './keyboard.js';
import { download, pickFiles } from './transfers.js';

/** @type {Record<string, string>} */
const mediaTypes = { png: 'image/png', html: 'text/html', json: 'application/json', svg: 'image/svg+xml' };

export class Page {
  /** The page that `publish` fills in, once the user has asked for that. */
  template = '';
  /** Those that have not ended. @type {Set<Job>} */
  jobs = new Set();
  /** @type {WebGLFramebuffer | undefined} */
  #onePixel;
  /** @type {import('./types.js').AppEvent[]} */
  #earlyEvents = [];

  /**
   * @param {import('./types.js').AppModule} module
   * @param {WebGL2RenderingContext} gl
   * @param {import('./types.js').Screen} screen
   * @param {import('./file-store.js').FileStore} files
   * @param {import('./locks.js').Locks} locks
   */
  constructor(module, gl, screen, files, locks) {
    this.gl = gl;
    this.files = files;
    this.locks = locks;
    this.keyboard = new Keyboard((event) => this.send(event));
    this.app = new module.Browser(this, screen);
    this.frames = new Frames(this.app, gl);
    files.onFull = () => this.say('This browser has no room to keep your unsaved work. Save it as a file.');
  }

  /** @param {import('./types.js').AppEvent} event */
  send(event) {
    if (this.frames.running) this.app.handle(event);
    else this.#earlyEvents.push(event);
    this.wake();
  }

  /** Goes on from the first frame. */
  run() {
    this.frames.running = true;
    for (const event of this.#earlyEvents.splice(0)) this.app.handle(event);
    this.wake();
  }

  /** @param {string} error */
  say(error) {
    this.app.say(error);
    this.wake();
  }

  /**
   * @param {number} purpose A `ui::Purpose`; 0 is to open.
   * @param {import('./transfers.js').Chosen[]} chosen
   */
  choose(purpose, chosen) {
    const box = this.files.newBox();
    for (const { path, file } of chosen) this.files.add(`${box}/${path}`, file);
    this.app.choose(purpose, chosen.map(({ path }) => `${box}/${path}`).sort());
    this.wake();
  }

  // The rest is what the C++ calls.

  wake() {
    this.frames?.wake();
  }

  /** @param {string} title */
  setTitle(title) {
    document.title = title;
  }

  /** @param {boolean} on */
  setFullScreen(on) {
    setFullScreen(on);
  }

  /** @param {string} text */
  async copy(text) {
    if (!(await this.keyboard.copy(text))) this.say('The browser did not let Pinhole use the clipboard.');
  }

  siteAddress() {
    return location.protocol === 'file:' ? '' : location.origin + location.pathname.replace(/\/index\.html$/, '/');
  }

  /**
   * @param {number} purpose
   * @param {import('./types.js').Picker} kind
   */
  pickToRead(purpose, kind) {
    pickFiles(kind, (chosen) => this.choose(purpose, chosen));
  }

  /**
   * The browser decides where a download goes, so there is nothing to ask.
   * @param {number} purpose
   * @param {string} name
   * @param {boolean} needsTemplate
   */
  async pickToWrite(purpose, name, needsTemplate) {
    try {
      const template = needsTemplate ? (await fetchAsset('standalone.html')).text() : '';
      this.template = await template;
    } catch (error) {
      this.say(`The page to publish could not be fetched: ${/** @type {Error} */ (error).message}`);
      return;
    }
    this.app.choose(purpose, [`${this.files.newBox()}/${name}`]);
    this.wake();
  }

  /**
   * @param {string} file
   * @param {Uint8Array<ArrayBuffer>} bytes
   * @param {boolean} reopens It is a scene or lesson, which the list of recent files can open again.
   */
  download(file, bytes, reopens) {
    const blob = new Blob([bytes], { type: mediaTypes[file.slice(file.lastIndexOf('.') + 1)] });
    download(file.slice(file.lastIndexOf('/') + 1), blob);
    if (reopens && file.startsWith('/files/')) this.files.add(file, blob);
  }

  /**
   * @param {import('./types.js').JobKind} kind
   * @param {import('./types.js').Message} message
   */
  startJob(kind, message) {
    const job = new Job(kind, message, this.files.blobs(), () => this.wake());
    this.jobs.add(job);
    return job;
  }

  /** @param {Job} job */
  endJob(job) {
    job.cancel();
    this.jobs.delete(job);
  }

  /** Asks for the characters that the first download leaves out. */
  async fetchFont() {
    try {
      this.app.addFont(new Uint8Array(await (await fetchAsset('font.ttf')).arrayBuffer()));
      this.wake();
    } catch {
      this.say('The font for this text could not be fetched, so some characters are missing.');
    }
  }

  /**
   * Pictures of characters in the browser's own fonts, as app/glyph_font.h describes them.
   * @param {string} characters
   * @param {number} width
   * @param {number} height
   * @param {number} baseline
   */
  drawGlyphs(characters, width, height, baseline) {
    const pen = Object.assign(document.createElement('canvas'), { width, height }).getContext('2d', {
      willReadFrequently: true,
    });
    if (!pen) return [];
    pen.font = `${width}px sans-serif`;
    return [...characters].map((character) => {
      pen.clearRect(0, 0, width, height);
      pen.fillText(character, 0, baseline);
      const { data } = pen.getImageData(0, 0, width, height);
      const coverage = new Uint8Array(width * height).map((_, i) => data[4 * i + 3]);
      return { character: character.codePointAt(0), advance: pen.measureText(character).width, coverage };
    });
  }

  /** Called first under each new context. */
  rendererName() {
    const { gl } = this;
    this.#onePixel = undefined;
    const name = gl.getParameter(gl.RENDERER);
    const unmasking = name === 'WebKit WebGL' && gl.getExtension('WEBGL_debug_renderer_info');
    return unmasking ? gl.getParameter(unmasking.UNMASKED_RENDERER_WEBGL) : name;
  }

  /** WebGL's own `finish` does not wait for the GPU. Reading a pixel does. */
  finish() {
    const { gl } = this;
    const bound = gl.getParameter(gl.READ_FRAMEBUFFER_BINDING);
    const fresh = !this.#onePixel;
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, (this.#onePixel ??= gl.createFramebuffer()));
    if (fresh) {
      const pixel = gl.createRenderbuffer();
      gl.bindRenderbuffer(gl.RENDERBUFFER, pixel);
      gl.renderbufferStorage(gl.RENDERBUFFER, gl.RGBA8, 1, 1);
      gl.framebufferRenderbuffer(gl.READ_FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.RENDERBUFFER, pixel);
    }
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, bound);
  }
}
