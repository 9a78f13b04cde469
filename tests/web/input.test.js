// Mouse, keys, touch, the clipboard and the screen.
import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { eventually, laptop, phone, site, test } from './harness.js';

/** @param {{camera: {eye: number[], at: number[]}}} scene */
const distanceOf = ({ camera }) => Math.hypot(...camera.eye.map((x, i) => x - camera.at[i]));
/** @type {(actual: number, expected: number) => void} */
const assertNear = (actual, expected) => assert.ok(Math.abs(actual - expected) < 0.01, `${actual} is not ${expected}`);

test('the mouse orbits, pans and zooms, and Ctrl+Z takes each back', laptop, async (tab) => {
  await tab.open();
  const start = await tab.scene();
  await tab.drag('view 1');
  const orbited = await tab.scene();
  assert.notDeepEqual(orbited.camera.eye, start.camera.eye);
  assertNear(distanceOf(orbited), 7); // From (2, 3.5, 6) to (0, 0.5, 0).
  await tab.drag('view 1', 'right');
  assert.notDeepEqual((await tab.scene()).camera.at, start.camera.at);
  await tab.page.mouse.wheel(0, -200);
  await eventually(async () => distanceOf(await tab.scene()) < 6.9, 'the zoom');
  await tab.settle();
  await tab.keys('Control+z', 'Control+z', 'Control+z');
  assert.deepEqual(await tab.scene(), start);
});

test('an idle page draws nothing', laptop, async (tab) => {
  await tab.open();
  await tab.drag('view 1');
  await sleep(700);
  await tab.settle();
  await tab.page.evaluate(() => (pinhole.gl.drawElements = () => console.error('it has drawn')));
  await sleep(1500);
});

test('a field takes an expression, and the clipboard works both ways', laptop, async (tab) => {
  await tab.page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  await tab.open();
  await tab.enter('camera.fovy', 'sqrt(16)*10+1/2');
  assert.equal((await tab.scene()).camera.fovy, 40.5);
  await tab.page.evaluate(() => navigator.clipboard.writeText('27'));
  await tab.press('camera.fovy');
  await tab.keys('Control+v', 'Enter');
  assert.equal((await tab.scene()).camera.fovy, 27);
  await tab.press('Edit', 'Copy the camera as glm calls');
  assert.match(await tab.page.evaluate(() => navigator.clipboard.readText()), /glm::radians\(27/);
});

test('no press of a clicker is lost', laptop, async (tab) => {
  await tab.open(`${site}#lesson=tour`);
  await tab.keys('PageDown', 'PageDown', 'PageDown', 'PageUp');
  assert.equal((await tab.status()).step, 2);
});

test("the browser's own shortcuts are left to it", laptop, async (tab) => {
  await tab.open();
  const taken = await tab.page.evaluateHandle(() => {
    /** @type {string[]} */
    const keys = [];
    window.addEventListener('keydown', (event) => {
      if (event.defaultPrevented) keys.push(event.key);
      event.preventDefault();
    });
    return keys;
  });
  await tab.keys(
    'F5',
    'F11',
    'F12',
    'Control+r',
    'Control+l',
    'Control+t',
    'Control+f',
    'Control+=',
    'Control+0',
    'Alt+ArrowLeft',
    'Tab',
    'PageDown',
  );
  assert.deepEqual(await taken.jsonValue(), ['PageDown']);
});

test('presenting is full screen, and ends when the browser leaves that', laptop, async (tab) => {
  await tab.open(`${site}#lesson=tour`);
  await tab.press('Lessons', 'Present');
  await eventually(() => tab.page.evaluate(() => document.fullscreenElement !== null), 'full screen');
  assert.equal((await tab.places()).File, undefined);
  await tab.page.evaluate(() => document.exitFullscreen());
  await eventually(async () => (await tab.places()).File, 'the menu');
});

test("the theme is the system's until the user chooses", { ...laptop, colorScheme: 'light' }, async (tab) => {
  const bright = async () => (await tab.colorIn('panel', 0.01, 0.99))[0] > 128;
  await tab.open();
  assert.equal(await bright(), true);
  await tab.page.emulateMedia({ colorScheme: 'dark' });
  await eventually(async () => !(await bright()), 'the dark theme');
  await tab.keys('t');
  await tab.reload();
  assert.equal(await bright(), true);
});

test('a screen reader gets the caption, the answer and the step buttons', laptop, async (tab) => {
  await tab.open(`${site}#lesson=tour`);
  const region = tab.page.getByRole('region', { name: 'Lesson step' });
  const first = await region.getByRole('heading').textContent();
  await tab.keys('Tab', 'Tab', 'Enter');
  assert.equal((await tab.status()).step, 1);
  assert.notEqual(await region.getByRole('heading').textContent(), first);
  await region.getByRole('button', { name: 'Previous step' }).click();
  await tab.settle();
  assert.equal(await region.getByRole('heading').textContent(), first);
});

test('a lost context comes back with the same picture', laptop, async (tab) => {
  await tab.open();
  await tab.enter('camera.fovy', '50');
  await tab.page.mouse.move(0, 719);
  await tab.settle();
  const before = await tab.screenshot();
  tab.expected = /CONTEXT_LOST_WEBGL|context was lost/;
  const loser = await tab.page.evaluateHandle(() => pinhole.gl.getExtension('WEBGL_lose_context'));
  await loser.evaluate((it) => it?.loseContext());
  await tab.page.getByRole('alert').getByText('your work is kept').waitFor();
  await loser.evaluate((it) => it?.restoreContext());
  await eventually(async () => (await tab.screenshot()).data.equals(before.data), 'the same picture');
});

test('a browser without WebGL 2 is told so', laptop, async (tab) => {
  await tab.page.addInitScript(() => Object.assign(HTMLCanvasElement.prototype, { getContext: () => null }));
  await tab.page.goto(site);
  await tab.page.getByRole('alert').getByText('WebGL 2').waitFor();
});

test('a finger orbits, and two pinch', phone, async (tab) => {
  await tab.open();
  const start = await tab.scene();
  const at = (/** @type {number} */ across) => tab.pointIn('view 1', across, 0.7);
  await tab.swipe([await at(0.2), await at(0.5)]);
  assert.notDeepEqual((await tab.scene()).camera.eye, start.camera.eye);
  assertNear(distanceOf(await tab.scene()), 7);
  await tab.swipe([await at(0.3), await at(0.1)], [await at(0.7), await at(0.9)]);
  assertNear(distanceOf(await tab.scene()), 3.5); // Fingers twice as far apart halve the distance.
  assert.equal(await tab.page.evaluate(() => visualViewport?.scale), 1);
});

test('a tap opens the soft keyboard, whose text arrives with its corrections', phone, async (tab) => {
  await tab.open();
  // iOS opens it only for a field that takes the focus within the gesture.
  const focused = await tab.page.evaluateHandle(() => {
    const seen = { id: '' };
    window.addEventListener('touchend', () => (seen.id = document.activeElement?.id ?? ''));
    return seen;
  });
  await tab.press('camera.fovy');
  assert.deepEqual(await focused.jsonValue(), { id: 'typing' });
  const devtools = await tab.devtools();
  for (const text of ['s', 'sqi', 'sqrt']) {
    await devtools.send('Input.imeSetComposition', { text, selectionStart: text.length, selectionEnd: text.length });
  }
  await tab.page.keyboard.insertText('sqrt');
  await tab.page.keyboard.insertText('(2025)\n');
  await tab.settle();
  assert.equal((await tab.scene()).camera.fovy, 45);
  assert.equal(await tab.page.evaluate(() => document.activeElement?.id), 'canvas');
});

test('shader text is typed on a phone, and its mistakes are survived', phone, async (tab) => {
  await tab.open();
  await tab.press('☰', 'View', 'Shader code');
  await tab.press('Code', 'code');
  await tab.page.keyboard.insertText('größe\n');
  await tab.settle();
  assert.match(JSON.stringify((await tab.scene()).shaders), /größe\\n/);
});

test('the canvas follows rotation, density and safe areas', phone, async (tab) => {
  const size = () => tab.page.evaluate(() => `${pinhole.gl.drawingBufferWidth}x${pinhole.gl.drawingBufferHeight}`);
  await tab.open();
  assert.equal(await size(), '780x1520');
  await tab.page.setViewportSize({ width: 760, height: 390 });
  await eventually(async () => (await size()) === '1520x780', 'the rotation');
  const devtools = await tab.devtools();
  await devtools.send('Emulation.setSafeAreaInsetsOverride', { insets: { left: 47, bottom: 21 } });
  await eventually(async () => (await tab.places()).views[0] === 94, 'the notch');
  const { panel } = await tab.places();
  assert.equal(panel[1] + panel[3], 780 - 42);
  await devtools.send('Emulation.setDeviceMetricsOverride', {
    width: 800,
    height: 390,
    deviceScaleFactor: 1.5,
    mobile: true,
  });
  await eventually(async () => (await size()) === '1200x585', 'the density');
});
