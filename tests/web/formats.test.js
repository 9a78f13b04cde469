// The formats that need more in a browser than their readers: decoders that are fetched, and files from the system.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { desktop, eventually, laptop, scratch, server, test } from './harness.js';
import { assertShowsGreen } from './models.js';

const input = (/** @type {string} */ name) => resolve('tests/inputs', name);

test('Draco and meshopt are fetched only for a file that needs them', laptop, async (tab) => {
  /** @type {string[]} */
  const fetched = [];
  server.on('request', ({ url }) => fetched.push(...(url?.match(/(draco|meshopt)(?=-\w+\.js)/g) ?? [])));
  await tab.open();
  await eventually(() => tab.page.evaluate(() => navigator.serviceWorker.controller !== null), 'the service worker');
  for (const [file, decoders] of /** @type {[string, string[]][]} */ ([
    ['download.zip', []],
    ['meshopt.gltf', ['meshopt']],
    ['draco.gltf', ['meshopt', 'draco']],
  ])) {
    await tab.drop(input(file));
    await tab.settle();
    assert.match((await tab.scene()).objects[0].model, new RegExp(file));
    await assertShowsGreen(tab);
    assert.deepEqual(fetched, decoders);
  }
});

test('a published page has the decoders within it', laptop, async (tab) => {
  const page = `${scratch}/draco.html`;
  await desktop('publish', input('draco.gltf'), '--set', 'view.layout=split', '-o', page);
  await assertShowsGreen(await tab.open(pathToFileURL(page).href));
});

test('a file that the system opens with the installed site is shown', laptop, async (tab) => {
  await tab.page.addInitScript(
    (text) => {
      const files = [{ getFile: async () => new File([text], 'meshopt.gltf') }];
      const value = { setConsumer: (/** @type {Function} */ consumer) => consumer({ files }) };
      Object.defineProperty(window, 'launchQueue', { value });
    },
    readFileSync(input('meshopt.gltf'), 'utf8'),
  );
  await tab.open();
  await eventually(async () => /meshopt/.test((await tab.scene()).objects[0].model), 'the file');
  await tab.settle();
  await assertShowsGreen(tab);
});
