// Links, the address, QR codes, hosted files and frames.
import assert from 'node:assert/strict';
import jsQR from 'jsqr';
import { desktop, eventually, host, laptop, phone, server, site, siteFolder, test, write } from './harness.js';
import { assertShowsGreen, squareLesson, writeGreenSquare } from './models.js';

writeGreenSquare(`${siteFolder}/models`);
write(`${siteFolder}/square.json`, squareLesson('models/square.obj'));

/** @param {import('pngjs').PNG} picture */
const scan = ({ data, width, height }) => jsQR.default(new Uint8ClampedArray(data), width, height)?.data;

test('the address follows the step and its changes, and Back works', laptop, async (tab) => {
  await tab.open(`${site}#open=square.json`);
  await tab.enter('camera.fovy', '61');
  await eventually(() => !tab.page.url().endsWith('square.json'), 'the address');
  await tab.keys('PageDown');
  assert.match(tab.page.url(), /step=2/);
  await tab.page.goBack();
  await eventually(async () => (await tab.status()).step === 0, 'the first step');
  await tab.settle();
  assert.equal((await tab.status()).caption, 'fovy is 61.');
  await tab.page.goForward();
  await eventually(async () => (await tab.status()).step === 1, 'the second step');
});

test("the projector's QR code gives a phone the same scene and numbers", laptop, async (tab, newTab) => {
  await tab.page.context().grantPermissions(['clipboard-read']);
  await tab.open(`${site}#lesson=viewing&step=3`);
  await tab.drag('view 0');
  await tab.keys('3', 'q');
  const link = scan(await tab.screenshot());
  assert.ok(link && link.length < 300, link);
  await tab.keys('Escape');
  await tab.press('File', 'Share a link');
  assert.equal(await tab.page.evaluate(() => navigator.clipboard.readText()), link);

  const student = await newTab();
  await student.page.setViewportSize({ width: 390, height: 760 });
  await student.open(link);
  assert.deepEqual(await student.scene(), await tab.scene());
  assert.equal((await student.status()).caption, (await tab.status()).caption);
});

test("the desktop's link opens with its changes", phone, async (tab) => {
  await tab.open(await desktop('link', 'lesson:tour', '--step', '2', '--set', 'camera.fovy=23', '--site', site));
  assert.equal((await tab.status()).step, 1);
  assert.equal((await tab.scene()).camera.fovy, 23);
});

test('a link names a hosted model, which finds its textures', phone, async (tab) => {
  await assertShowsGreen(await tab.open(`${site}#open=models/square.obj`));
});

test('a damaged link and a missing file get a message', laptop, async (tab, newTab) => {
  tab.expected = /404/;
  await tab.open(`${site}#open=absent.obj`);
  assert.match((await tab.status()).messages, /^absent\.obj: there is no such file beside the page/);
  const link = await desktop('link', 'lesson:tour', '--set', 'camera.fovy=23', '--site', site);
  const other = await (await newTab()).open(link.slice(0, -3));
  assert.match((await other.status()).messages, /link/);
});

test('neither a link nor a hosted scene reads outside the site', laptop, async (tab) => {
  const outside = writeGreenSquare('courses/private');
  const names = [
    '../../private/square.obj',
    '/courses/private/square.obj',
    `${host}courses/private/square.obj`,
    `${host.slice(5)}courses/private/square.obj`,
    '..\\..\\private\\square.obj',
    '%2e%2e/%2e%2e/private/square.obj',
    'models/../../../private/square.obj',
    outside,
  ];
  write(`${siteFolder}/nosy.json`, {
    pinhole: 1,
    objects: names
      .slice(0, 2)
      .concat(names.slice(4), 'nosy.obj')
      .map((model) => ({ model })),
  });
  write(`${siteFolder}/nosy.obj`, 'mtllib ../../private/square.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n');
  /** @type {string[]} */
  const asked = [];
  const note = (/** @type {import('node:http').IncomingMessage} */ request) =>
    asked.push(new URL(request.url ?? '', host).href);
  server.on('request', note);
  tab.expected = /404/;
  for (const name of [...names, 'nosy.json']) {
    await tab.page.goto('about:blank');
    await tab.open(`${site}#open=${encodeURIComponent(name)}`);
    assert.notEqual((await tab.status()).messages, '', name);
  }
  server.off('request', note);
  assert.ok(asked.includes(`${site}nosy.obj`));
  assert.deepEqual(
    asked.filter((url) => !url.startsWith(site)),
    [],
  );
});

test("a lesson's text stays text", laptop, async (tab) => {
  const caption = '<img src=x onerror="document.title=1"> %s %n';
  write(`${siteFolder}/markup.json`, { pinhole: 1, steps: [{ title: '<b>A</b>', caption }] });
  await tab.open(`${site}#open=markup.json`);
  assert.equal(await tab.page.locator('#caption').textContent(), caption);
  assert.equal(await tab.page.locator('#step img, #step b').count(), 0);
});

test('a bare frame is a live figure that leaves the notes their wheel and history', laptop, async (tab) => {
  write(
    `${siteFolder}/notes.html`,
    `<!DOCTYPE html><link rel="icon" href="data:,"><h1>Notes</h1>
    <iframe src="./?bare#open=square.json" width="900" height="500" style="border: 0"></iframe><p style="height: 2000px">`,
  );
  await tab.page.goto(`${site}notes.html`);
  [tab.frame] = tab.page.mainFrame().childFrames();
  await tab.settle();
  assert.equal((await tab.places()).File, undefined);
  await assertShowsGreen(tab);
  const entries = await tab.page.evaluate(() => history.length);
  const { x, y } = await tab.pointIn('view 1');
  await tab.page.mouse.move(x, y);
  await tab.page.mouse.wheel(0, 40);
  await eventually(() => tab.page.evaluate(() => scrollY === 40), 'the notes to scroll');
  await tab.enter('camera.fovy', '40');
  assert.equal((await tab.status()).caption, 'fovy is 40.');
  await tab.press('▶');
  assert.equal((await tab.status()).step, 1);
  assert.equal(await tab.page.evaluate(() => history.length), entries);
});
