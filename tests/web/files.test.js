// Opening, saving, and keeping unsaved work.
import assert from 'node:assert/strict';
import { readFileSync, truncateSync } from 'node:fs';
import { dirname } from 'node:path';
import { desktop, eventually, laptop, phone, readPicture, site, test, write } from './harness.js';
import { assertShowsGreen, grid, squareLesson, writeGreenSquare } from './models.js';

const square = writeGreenSquare('own/square');
const folder = dirname(square);
const lesson = [
  dirname(write('own/lesson/lesson.json', squareLesson('model/square.obj'))),
  writeGreenSquare('own/lesson/model'),
][0];

/**
 * @param {import('./harness.js').Tab} tab
 * @param {string} button
 * @param {string | string[]} files
 */
async function pick(tab, button, files) {
  const { opening } = await tab.status();
  await tab.press(...(tab.device.hasTouch ? ['☰'] : []), 'File', 'Open…');
  const [picker] = await Promise.all([
    tab.page.waitForEvent('filechooser'),
    tab.page.getByRole('button', { name: button }).click(),
  ]);
  await picker.setFiles(files);
  await eventually(async () => (await tab.status()).opening !== opening, 'the file');
  await tab.settle();
}

test('a picked folder brings its materials and textures', laptop, async (tab) => {
  await pick(await tab.open(), 'Choose a folder', folder);
  await assertShowsGreen(tab);
});

test('picked files find each other, on a phone too', phone, async (tab) => {
  await pick(await tab.open(), 'Choose files', [square, `${folder}/square.mtl`, `${folder}/maps/grün #1.png`]);
  await assertShowsGreen(tab);
});

test('a dropped lesson opens, follows Back, and is there after a reload', laptop, async (tab) => {
  await tab.open();
  await tab.drop(lesson);
  await tab.settle();
  await tab.keys('PageDown');
  assert.equal((await tab.status()).caption, 'Now 20.');
  await tab.page.goBack();
  await eventually(async () => (await tab.status()).step === 0, 'the first step');
  await tab.settle();
  await tab.reload();
  assert.equal((await tab.status()).title, 'Wide');
  await assertShowsGreen(tab);
});

test('a bad file is named with its line, and changes nothing', laptop, async (tab) => {
  await tab.open();
  const before = await tab.scene();
  await tab.drop(write('own/bad.obj', 'v 0 0 0\nv 1 oops 0\n'));
  await tab.settle();
  assert.match(await tab.page.getByRole('status').innerText(), /^bad\.obj:2: /);
  assert.deepEqual(await tab.scene(), before);
});

test('a file too large for the device is refused in words', laptop, async (tab) => {
  const huge = write('own/huge.obj', '');
  truncateSync(huge, 5e9);
  await tab.open();
  await tab.drop(huge);
  await tab.settle();
  assert.match((await tab.status()).messages, /^huge\.obj: at 5000 MB it is too large for this device/);
});

test('the page goes on while a model is read, and Cancel stops that', laptop, async (tab) => {
  // The worker's script is held back, so the reading is sure to be unfinished.
  let release = () => {};
  const held = new Promise((resolve) => (release = () => resolve(undefined)));
  await tab.page.route('**/worker-*.js', (route) => held.then(() => route.continue()));
  const model = write('own/grid.obj', grid(200));
  await tab.page.goto(site);
  await eventually(() => tab.page.evaluate(() => 'pinhole' in window && pinhole.frames.idle), 'the default scene');
  await tab.drop(model);
  await eventually(async () => (await tab.places()).Cancel, 'the Cancel button');
  const { x, y } = await tab.pointIn('Cancel');
  await tab.page.mouse.click(x, y);
  await eventually(async () => !(await tab.status()).opens, 'the end of reading');
  release();
  await tab.settle();
  assert.equal((await tab.scene()).objects.length, 3);
  await tab.drop(model);
  await tab.settle();
  assert.match(await tab.page.title(), /grid/);
  await tab.drag('view 1');
});

test("a large mesh's new texture coordinates are made in a worker", laptop, async (tab) => {
  write('own/large/grid.obj', grid(330));
  const mapped = { objects: [{ model: 'grid.obj', material: { texture: 'builtin:checker' } }] };
  const steps = [{ title: 'Plain' }, { title: 'Mapped', set: mapped }];
  const scene = { pinhole: 2, objects: [{ model: 'grid.obj' }], shading: { mode: 'unlit' }, steps };
  await tab.open();
  await tab.drop(dirname(write('own/large/lesson.json', { ...scene, view: { layout: 'camera' } })));
  await tab.settle();
  const colors = async () => {
    const found = new Set();
    for (let i = 0; i < 6; ++i) found.add(String(await tab.colorIn('view 0', 0.44 + i / 50, 0.47)));
    return found.size;
  };
  assert.equal(await colors(), 1);
  await tab.page.evaluate(() => {
    const start = pinhole.startJob.bind(pinhole);
    pinhole.startJob = (kind, message) => ((document.body.dataset[kind] = 'started'), start(kind, message));
  });
  await tab.keys('PageDown');
  await tab.settle();
  assert.equal(await tab.page.evaluate(() => document.body.dataset.load), 'started');
  assert.ok((await colors()) > 1, 'the squares show');
});

test('a saved scene carries its model, and opens on the desktop', laptop, async (tab) => {
  await tab.open();
  await tab.drop(folder);
  await tab.settle();
  await tab.enter('camera.fovy', '33');
  const saved = await tab.download(() => tab.keys('Control+s'));
  assert.equal((await tab.status()).unsaved, false);
  assert.equal(JSON.parse(readFileSync(saved, 'utf8')).camera.fovy, 33);
  const [red, green] = JSON.parse(await desktop('trace', saved, '--pixel', '645,365')).pixel.gpu_color;
  assert.ok(green > 0.25 && red < 0.1);
  await tab.enter('camera.fovy', '34');
  const again = await tab.download(() => tab.keys('Control+s'));
  assert.equal(JSON.parse(readFileSync(again, 'utf8')).camera.fovy, 34);
});

test('pictures and handouts are downloads', laptop, async (tab) => {
  await tab.open();
  await tab.drop(lesson);
  await tab.settle();
  const picture = readPicture(await tab.download(() => tab.press('File', 'Save a picture…', 'Save as PNG…')));
  assert.deepEqual([picture.width, picture.height], [1920, 1080]);
  const [red, green] = picture.data.subarray((545 * 1920 + 1445) * 4);
  assert.ok(green > 60 && red < 20);
  const handout = readFileSync(await tab.download(() => tab.press('File', 'Export a handout…', 'Export…')), 'utf8');
  assert.match(handout, /fovy is 50\.[^]*Now 20\./);
});

test('unsaved work survives a reload, and a second tab', laptop, async (tab, newTab) => {
  await tab.open();
  await tab.drop(folder);
  await tab.settle();
  await tab.enter('camera.fovy', '33');
  await tab.reload(); // Sooner than an autosave is due.
  assert.equal((await tab.scene()).camera.fovy, 33);
  assert.equal((await tab.status()).unsaved, true);
  assert.equal((await tab.places())['Restore it'], undefined);
  await assertShowsGreen(tab);

  const second = await (await newTab()).open();
  assert.equal((await second.places())['Restore it'], undefined, 'the work of a tab that is open is not on offer');
  await second.enter('camera.fovy', '44');
  await second.reload();
  await tab.page.bringToFront();
  await tab.reload();
  assert.deepEqual([(await tab.scene()).camera.fovy, (await second.scene()).camera.fovy], [33, 44]);

  await tab.page.goto('about:blank');
  await tab.page.close();
  const third = await (await newTab()).open();
  await third.press('Restore it');
  assert.equal((await third.scene()).camera.fovy, 33);
  await assertShowsGreen(third);
});

test('unsaved work too large for localStorage is offered after a reload', laptop, async (tab) => {
  const packed = write('own/packed.json', '');
  await desktop('render', write('own/padded.obj', `${grid(2)}\n${'# padding\n'.repeat(600_000)}`), '-o', packed);
  await tab.open();
  await tab.drop(packed);
  await tab.settle();
  await tab.enter('camera.fovy', '33');
  await eventually(() => tab.page.evaluate(() => pinhole.files.list('/state/autosave').length), 'the autosave');
  await tab.page.waitForTimeout(1000);
  await tab.reload();
  await tab.press('Restore it');
  assert.equal((await tab.scene()).camera.fovy, 33);
});

test('characters beyond the first download are fetched', laptop, async (tab) => {
  await tab.open(site);
  const font = tab.page.waitForResponse(/font-\w+\.ttf/);
  const picture = async (/** @type {string} */ caption) => {
    await tab.drop(write('own/caption.json', { pinhole: 1, steps: [{ title: 'A', caption }] }));
    await font;
    await tab.page.waitForTimeout(200);
    await tab.settle();
    return (await tab.screenshot()).data;
  };
  // Two missing characters would look the same.
  assert.ok(!(await picture('Ա')).equals(await picture('Ֆ')));
  assert.ok(!(await picture('한')).equals(await picture('点')), "from the browser's fonts");
});
