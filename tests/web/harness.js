// What the browser tests share: a hosted copy of the site, a browser, and a tab that is worked with real input.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { after, test as nodeTest } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { PNG } from 'pngjs';
import { serve } from '../../web/build/serve.js';
import { launchBrowser } from './browsers.js';

/** @typedef {import('playwright-core').BrowserContextOptions} Device */

/** @type {Device} */
export const laptop = { viewport: { width: 1280, height: 720 }, colorScheme: 'dark' };
/** @type {Device} */
export const phone = {
  viewport: { width: 390, height: 760 },
  deviceScaleFactor: 2,
  isMobile: true,
  hasTouch: true,
  colorScheme: 'dark',
};

/** The server's root. The site is in a folder deep within it. */
export const scratch = mkdtempSync(join(tmpdir(), 'pinhole-web-'));
export const siteFolder = 'courses/cs 101/pinhole';
cpSync('build-web/site', join(scratch, siteFolder), { recursive: true });
export const { address: host, server } = await serve(scratch);
export const site = new URL(`${siteFolder}/`, host).href;
const browser = await launchBrowser();

after(async () => {
  await browser.close();
  server.closeAllConnections();
  server.close();
  rmSync(scratch, { recursive: true });
});

/**
 * Writes a file under the server's root, and gives its path.
 * @param {string} name
 * @param {string | Uint8Array | object} contents An object is written as JSON.
 */
export function write(name, contents) {
  const file = join(scratch, name);
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(
    file,
    typeof contents === 'string' || contents instanceof Uint8Array ? contents : JSON.stringify(contents),
  );
  return file;
}

/**
 * Runs the desktop's build, and gives what it prints.
 * @param {string[]} words
 */
export async function desktop(...words) {
  const { stdout } = await promisify(execFile)('build/pinhole', words, {
    env: { ...process.env, PINHOLE_PAGE: 'build-web/site/standalone.html' },
  });
  return stdout.trim();
}

/**
 * @template T
 * @param {() => Promise<T> | T} attempt
 * @param {string} what
 */
export async function eventually(attempt, what) {
  for (const end = Date.now() + 30_000; Date.now() < end; await sleep(25)) {
    const result = await attempt();
    if (result) return result;
  }
  assert.fail(`waited in vain for ${what}`);
}

export class Tab {
  /** Console errors, GL warnings, exceptions, and requests that left the site. @type {string[]} */
  faults = [];
  /** Those that the test has brought about. @type {RegExp | undefined} */
  expected;
  /** @type {import('playwright-core').CDPSession | undefined} */
  #devtools;

  /**
   * @param {import('playwright-core').Page} page
   * @param {Device} device
   */
  constructor(page, device) {
    this.page = page;
    this.device = device;
    /** The page, or a frame within it that holds the application. */
    this.frame = page.mainFrame();
    page.on('pageerror', (error) => this.faults.push(error.stack ?? error.message));
    page.on('console', (message) => {
      // Chromium remarks on every wait for the GPU, such as the probe's.
      const remark = /GPU stall due to ReadPixels|READ-usage buffer was read back/.test(message.text());
      if (['error', 'warning'].includes(message.type()) && !remark) this.faults.push(message.text());
    });
    page.on('request', (request) => {
      const url = request.url();
      if (/^https?:/.test(url) && !url.startsWith(site)) this.faults.push(`a request for ${url}`);
    });
  }

  async open(address = site) {
    await this.page.goto(address);
    await this.settle();
    return this;
  }

  async reload() {
    await this.page.reload();
    await this.settle();
  }

  /** Waits until nothing is being read or drawn. */
  async settle() {
    await eventually(() => {
      this.check();
      return this.frame.evaluate(() => 'pinhole' in window && pinhole.frames.idle && pinhole.jobs.size === 0);
    }, 'the page to come to rest');
  }

  check() {
    assert.deepEqual(
      this.faults.filter((fault) => !this.expected?.test(fault)),
      [],
    );
  }

  status() {
    return this.frame.evaluate(() => pinhole.app.status());
  }

  /** The scene on screen, as a file would hold it. */
  async scene() {
    const session = JSON.parse(await this.frame.evaluate(() => pinhole.app.snapshot()));
    return session.shown ?? session.document;
  }

  /** Each control and view, in the screen's pixels. */
  places() {
    return this.frame.evaluate(() => pinhole.app.places());
  }

  /**
   * A point within a control or view, in CSS pixels.
   * @param {string} name
   */
  async pointIn(name, across = 0.5, down = 0.5) {
    const places = await this.places();
    assert.ok(places[name], `no "${name}" among ${Object.keys(places).join(', ')}`);
    const [x, y, width, height] = places[name].map((pixels) => pixels / (this.device.deviceScaleFactor ?? 1));
    const corner = this.frame.parentFrame() ? await (await this.frame.frameElement()).boundingBox() : null;
    return { x: (corner?.x ?? 0) + x + across * width, y: (corner?.y ?? 0) + y + down * height };
  }

  /**
   * Clicks or taps each in turn.
   * @param {string[]} names
   */
  async press(...names) {
    for (const name of names) {
      const { x, y } = await this.pointIn(name);
      await (this.device.hasTouch ? this.page.touchscreen.tap(x, y) : this.page.mouse.click(x, y));
      await this.settle();
    }
  }

  /** @param {string[]} keys */
  async keys(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
    await this.settle();
  }

  /**
   * Replaces what a number field holds.
   * @param {string} name
   * @param {string} text
   */
  async enter(name, text) {
    await this.press(name);
    await this.page.keyboard.type(text);
    await this.keys('Enter');
  }

  /**
   * @param {string} view
   * @param {'left' | 'right' | 'middle'} button
   */
  async drag(view, button = 'left') {
    const { x, y } = await this.pointIn(view, 0.2, 0.85);
    await this.page.mouse.move(x, y);
    await this.page.mouse.down({ button });
    await this.page.mouse.move(x + 60, y, { steps: 4 });
    await this.page.mouse.up({ button });
    await this.settle();
  }

  async devtools() {
    return (this.#devtools ??= await this.page.context().newCDPSession(this.page));
  }

  /**
   * Moves fingers, each from a point to a point.
   * @param {{x: number, y: number}[][]} fingers
   */
  async swipe(...fingers) {
    const devtools = await this.devtools();
    for (let i = 0; i <= 5; ++i) {
      const touchPoints = fingers.map(([from, to], id) => ({
        id,
        x: from.x + ((to.x - from.x) * i) / 5,
        y: from.y + ((to.y - from.y) * i) / 5,
      }));
      await devtools.send('Input.dispatchTouchEvent', { type: i === 0 ? 'touchStart' : 'touchMove', touchPoints });
    }
    await devtools.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
    await this.settle();
  }

  /** @param {string[]} files Files or folders. */
  async drop(...files) {
    const devtools = await this.devtools();
    const { opening, messages } = await this.status();
    for (const type of /** @type {const} */ (['dragEnter', 'dragOver', 'drop'])) {
      await devtools.send('Input.dispatchDragEvent', {
        type,
        x: 200,
        y: 300,
        data: { items: [], files, dragOperationsMask: 1 },
      });
    }
    await eventually(async () => {
      const now = await this.status();
      return now.opening !== opening || now.messages !== messages || now.opens;
    }, 'the drop');
  }

  /**
   * The file that an action downloads.
   * @param {() => Promise<unknown>} action
   */
  async download(action) {
    const [download] = await Promise.all([this.page.waitForEvent('download'), action()]);
    const file = join(mkdtempSync(join(scratch, 'download-')), download.suggestedFilename());
    await download.saveAs(file);
    await this.settle();
    return file;
  }

  async screenshot() {
    return PNG.sync.read(await this.page.screenshot());
  }

  /**
   * The red, green and blue at a point of a view.
   * @param {string} view
   */
  async colorIn(view, across = 0.5, down = 0.5) {
    const { x, y } = await this.pointIn(view, across, down);
    return [...PNG.sync.read(await this.page.screenshot({ clip: { x, y, width: 1, height: 1 } })).data.subarray(0, 3)];
  }
}

/**
 * A test with a browser profile of its own. It fails on any fault in any of its tabs.
 * @param {string} name
 * @param {Device} device
 * @param {(tab: Tab, newTab: () => Promise<Tab>) => Promise<void>} body
 */
export function test(name, device, body) {
  nodeTest(name, async () => {
    const context = await browser.newContext(device);
    /** @type {Tab[]} */
    const tabs = [];
    const newTab = async () => tabs[tabs.push(new Tab(await context.newPage(), device)) - 1];
    try {
      await body(await newTab(), newTab);
      for (const tab of tabs) {
        tab.check();
        if (tab.page.isClosed()) continue;
        assert.equal(
          await tab.frame.evaluate(() => ('pinhole' in window ? pinhole.gl.getError() : 0)),
          0,
          'a GL error',
        );
      }
    } catch (error) {
      await tabs
        .at(-1)
        ?.page.screenshot({ path: `build-web/failures/${name.replace(/\W+/g, '-')}.png` })
        .catch(() => {});
      throw error;
    } finally {
      await context.close();
    }
  });
}

/** @param {string} file */
export function readPicture(file) {
  return PNG.sync.read(readFileSync(file));
}
