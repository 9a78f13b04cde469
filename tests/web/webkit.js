// Starts the system's WebKit, which is Safari's engine, and works it through WebDriver.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { eventually, scratch } from './harness.js';

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = /** @type {import('node:net').AddressInfo} */ (server.address());
  await once(server.close(), 'close');
  return port;
}

class Session {
  #address;

  /** @param {string} address */
  constructor(address) {
    this.#address = address;
  }

  /**
   * @param {string} command
   * @param {object} parameters
   */
  async send(command, parameters) {
    const response = await fetch(this.#address + command, { method: 'POST', body: JSON.stringify(parameters) });
    const { value } = await response.json();
    assert.ok(response.ok, value?.message);
    return value;
  }

  /** @param {() => unknown} action It runs in the page. */
  evaluate(action) {
    return this.send('/execute/sync', { script: `return (${action})()`, args: [] });
  }

  /** @param {string} url */
  async open(url) {
    await this.send('/url', { url: 'about:blank' });
    await this.send('/url', { url });
    return this.settle();
  }

  /** @param {string} value As WebDriver names it. */
  async key(value) {
    const actions = ['keyDown', 'keyUp'].map((type) => ({ type, value }));
    await this.send('/actions', { actions: [{ type: 'key', id: 'keys', actions }] });
  }

  /**
   * Waits until nothing is being read or drawn.
   * @returns {Promise<import('../../web/types.js').Status>}
   */
  settle() {
    return eventually(
      () =>
        this.evaluate(
          () => 'pinhole' in window && pinhole.frames.idle && pinhole.jobs.size === 0 && pinhole.app.status(),
        ),
      'WebKit to come to rest',
    );
  }
}

/** @param {(session: Session) => Promise<void>} body It gets a browser that has never seen the site. */
export async function inWebKit(body) {
  const port = await freePort();
  const env = { ...process.env, XDG_DATA_HOME: scratch, XDG_CACHE_HOME: scratch };
  const words = ['--auto-servernum', 'WebKitWebDriver', '--host=127.0.0.1', `--port=${port}`];
  const driver = spawn('xvfb-run', words, { detached: true, stdio: 'ignore', env });
  const ended = once(driver, 'exit');
  try {
    const address = `http://127.0.0.1:${port}`;
    await eventually(() => fetch(`${address}/status`).catch(() => {}), 'WebKitWebDriver');
    const { sessionId } = await new Session(address).send('/session', { capabilities: {} });
    await body(new Session(`${address}/session/${sessionId}`));
  } finally {
    process.kill(-Number(driver.pid)); // The X server and the browser go with it.
    await ended;
  }
}
