// The service worker, the home screen and published pages.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { desktop, eventually, laptop, phone, scratch, server, site, siteFolder, test, write } from './harness.js';
import { assertShowsGreen, squareLesson, writeGreenSquare } from './models.js';

writeGreenSquare(`${siteFolder}/week 1/model`);
const lesson = write(`${siteFolder}/week 1/lesson.json`, squareLesson('model/square.obj'));
const hostedLesson = `${site}#open=week%201/lesson.json`;

/**
 * Runs with a server that hangs up on every request, whoever makes it. A hosted page must be `untilKept` first, since
 * Chromium logs an error if its service worker is still on the way.
 * @param {() => Promise<void>} body
 */
async function withNoNetwork(body) {
  const [answer] = /** @type {import('node:http').RequestListener[]} */ (server.listeners('request'));
  server.removeAllListeners('request').on('request', (request) => request.socket.destroy());
  try {
    await body();
  } finally {
    server.removeAllListeners('request').on('request', answer);
  }
}

/** @param {import('./harness.js').Tab} tab */
const untilKept = (tab) =>
  eventually(() => tab.page.evaluate(() => navigator.serviceWorker.controller !== null), 'the service worker');

test('after one visit a hosted lesson works with no network', phone, async (tab, newTab) => {
  await untilKept(await tab.open(hostedLesson));
  await eventually(
    () => tab.page.evaluate(async () => Boolean(await caches.match('week 1/model/square.mtl'))),
    'the cache',
  );
  await tab.page.close();
  await withNoNetwork(async () => {
    const later = await (await newTab()).open(hostedLesson);
    assert.equal((await later.status()).title, 'Wide');
    await assertShowsGreen(later);
  });
});

test('a new release and a changed lesson are picked up', laptop, async (tab) => {
  await untilKept(await tab.open(hostedLesson));
  const originals = ['index.html', 'service-worker.js', 'week 1/lesson.json'].map((name) => [
    `${siteFolder}/${name}`,
    readFileSync(`${scratch}/${siteFolder}/${name}`, 'utf8'),
  ]);
  const [[index, page], [worker, script], [hosted, json]] = originals;
  const [release] = (await tab.page.evaluate(() => caches.keys())).flatMap(
    (name) => name.match(/release (\w+)/)?.[1] ?? [],
  );
  write(index, page.replace('<body>', '<body data-release="next">'));
  write(worker, script.replaceAll(release, 'next'));
  write(hosted, json.replace('Wide', 'Wider'));
  const assertNew = async () => {
    await tab.reload();
    assert.equal(await tab.page.locator('body').getAttribute('data-release'), 'next');
    assert.equal((await tab.status()).title, 'Wider');
  };
  await assertNew();
  await eventually(
    () =>
      tab.page.evaluate(async () => {
        const registration = await navigator.serviceWorker.ready;
        return (
          (await caches.keys()).join().includes('release next') && !registration.installing && !registration.waiting
        );
      }),
    'the new service worker',
  );
  await withNoNetwork(assertNew);
  for (const [name, text] of originals) write(name, text);
});

test('the browser finds the site fit for the home screen', phone, async (tab) => {
  await untilKept(await tab.open());
  const devtools = await tab.devtools();
  assert.deepEqual((await devtools.send('Page.getAppManifest')).errors, []);
  const { installabilityErrors } = await devtools.send('Page.getInstallabilityErrors');
  assert.deepEqual(
    installabilityErrors.filter(({ errorId }) => errorId !== 'in-incognito'),
    [],
  );
});

test('a published page runs from a folder with no network, and can publish again', laptop, async (tab) => {
  const folder = `${scratch}/downloads`;
  const page = write('downloads/lesson.html', '');
  await desktop('publish', lesson, '-o', page);
  assert.deepEqual(readdirSync(folder), ['lesson.html']);
  await withNoNetwork(async () => {
    await tab.open(pathToFileURL(page).href);
    await assertShowsGreen(tab);
    await tab.keys('PageDown');
    assert.equal((await tab.status()).title, 'Narrow </script><b>');
    await tab.reload();
    assert.equal((await tab.status()).step, 1);
    await tab.open(pathToFileURL(await tab.download(() => tab.press('File', 'Publish as one page…'))).href);
    await assertShowsGreen(tab);
  });
});

test('the File menu of the hosted page publishes too', laptop, async (tab) => {
  await untilKept(await tab.open(hostedLesson));
  const page = await tab.download(() => tab.press('File', 'Publish as one page…'));
  await withNoNetwork(async () => assertShowsGreen(await tab.open(pathToFileURL(page).href)));
});

for (const [what, device, fragment, later] of /** @type {const} */ ([
  ['on a laptop', laptop, '', ['steps', 'rest']],
  ['on a phone', phone, '', ['steps', 'rest']],
  ['of a shared step', phone, '#whole&lesson=viewing&step=3&set=camera.fovy=45&v=2', ['rest']],
])) {
  test(`the first frame ${what} comes before the whole download, and no key is lost meanwhile`, device, async (tab) => {
    let release = () => {};
    const held = new Promise((resolve) => (release = () => resolve(undefined)));
    /** @type {string[]} */
    const requests = [];
    for (const part of later) {
      await tab.page.route(`**/${part}-*.wasm`, (route) => {
        requests.push(route.request().resourceType());
        return requests.at(-1) === 'xhr' ? route.continue() : held.then(() => route.continue());
      });
    }
    await tab.page.goto(site + fragment);
    await eventually(
      () => tab.page.evaluate(() => 'pinhole' in window && pinhole.frames.count === 1),
      'the first frame',
    );
    await tab.page.keyboard.press('t');
    // Leaving for another tab must not need the missing code either.
    await tab.page.evaluate(() => window.dispatchEvent(new Event('pagehide')));
    await tab.page.getByText('Loading Pinhole').waitFor();
    await sleep(800); // Longer than the page waits before it starts on the offline copy.
    assert.deepEqual(await tab.page.evaluate(() => navigator.serviceWorker.getRegistrations()), []);
    release();
    await tab.settle();
    assert.equal(await tab.page.getByText('Loading Pinhole').count(), 0);
    assert.deepEqual(
      requests,
      later.map(() => 'fetch'),
    );
    assert.equal((await tab.status()).light, true);
  });
}

test('code that is needed before its download has ended is fetched at once', laptop, async (tab) => {
  await tab.page.route('**/rest-*.wasm', (route) => route.request().resourceType() === 'xhr' && route.continue());
  await tab.page.goto(site);
  await eventually(() => tab.page.evaluate(() => 'pinhole' in window), 'the first frame');
  assert.equal((await tab.scene()).objects.length, 3);
});

test('a link to a step makes no blocking request, whichever parts it needs', phone, async (_, newTab) => {
  for (const fragment of [
    'lesson=tour',
    'lesson=shading&step=10&answer',
    'lesson=light&step=3',
    'lesson=mistakes&step=7',
  ]) {
    const tab = await newTab();
    await tab.page.addInitScript(() => localStorage.clear());
    tab.page.on('request', (request) => request.resourceType() === 'xhr' && tab.faults.push(`#${fragment} blocks`));
    await tab.open(`${site}#${fragment}`);
    await tab.page.close();
  }
});

test('a download that breaks off is told in words', laptop, async (tab) => {
  tab.expected = /ERR_CONNECTION_RESET/;
  await tab.page.route('**/rest-*.wasm', (route) => route.abort('connectionreset'));
  await tab.page.goto(site);
  await tab.page.getByText('Check the connection, and reload the page').waitFor();
  assert.equal(await tab.page.getByText('Loading Pinhole').count(), 0);
});
