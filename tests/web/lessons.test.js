// Every step of every built-in lesson, reached by key or tap, against the desktop's window of the same size.
import assert from 'node:assert/strict';
import { copyFileSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { PNG } from 'pngjs';
import { desktop, eventually, laptop, phone, readPicture, scratch, site, test } from './harness.js';

/**
 * Of the pixels in a rectangle: the mean difference, how many differ by more than a quarter of the range, and how many
 * of those have another such above them and one close by in another column. The edge of a glyph's quad differs in one
 * row or one column; another digit does in several of each.
 * @param {PNG} ours
 * @param {PNG} theirs
 * @param {number[]} rect
 */
function differenceIn(ours, theirs, [left, top, width, height]) {
  let sum = 0;
  const far = new Set();
  for (let y = top; y < top + height; ++y) {
    for (let i = (y * ours.width + left) * 4, end = i + width * 4; i < end; i += 4) {
      const most = Math.max(...[0, 1, 2].map((c) => Math.abs(ours.data[i + c] - theirs.data[i + c])));
      sum += most;
      if (most <= 64) continue;
      far.add(i);
    }
  }
  const row = ours.width * 4;
  const nearby = [-3, -2, -1, 0, 1, 2, 3].flatMap((down) =>
    [-3, -2, -1, 1, 2, 3].map((right) => down * row + right * 4),
  );
  const stacked = [...far].filter((i) => far.has(i - row) && nearby.some((step) => far.has(i + step))).length;
  return { mean: sum / Math.max(width * height, 1), far: far.size, stacked };
}

/** Each frame takes two seconds, so that tweens are soon over; or none, as in `pinhole render`. */
function replaceClock() {
  let now = 0;
  performance.now = () => now;
  const request = window.requestAnimationFrame;
  window.requestAnimationFrame = (draw) =>
    request((time) => {
      if (!sessionStorage.stopped) now += 2000;
      draw(time);
    });
}

/**
 * The window once it has come to rest, or with an animation at its start.
 * @param {import('./harness.js').Tab} tab
 */
async function shown(tab) {
  if (!(await tab.scene()).animation?.playing) {
    await tab.settle();
    return { picture: await tab.screenshot(), status: await tab.status() };
  }
  await tab.page.evaluate(() => (sessionStorage.stopped = true));
  await tab.page.reload();
  await eventually(() => tab.page.evaluate(() => 'pinhole' in window && pinhole.frames.count > 4), 'the animation');
  const picture = await tab.screenshot();
  await tab.page.evaluate(() => delete sessionStorage.stopped);
  return { picture, status: await tab.status() };
}

/** @type {{name: string, steps: number}[]} */
const lessons = JSON.parse(await desktop('lessons'));

for (const { name, steps } of lessons) {
  const source = readdirSync('assets/lessons').find((file) => file.endsWith(`-${name}.json`));
  const written = JSON.parse(readFileSync(`assets/lessons/${source}`, 'utf8')).steps;
  for (const [kind, device] of Object.entries({ laptop, phone: { ...phone, deviceScaleFactor: 1.5 } })) {
    test(`lesson ${name} on a ${kind}`, device, async (tab) => {
      const { viewport, deviceScaleFactor: scale = 1 } = device;
      const size = `${Number(viewport?.width) * scale}x${Number(viewport?.height) * scale}`;
      const options = [`lesson:${name}`, '--with-ui', '--size', size, '--set', `ui.scale=${scale}`];
      await desktop('render', ...options, '--all-steps', '-o', `${scratch}/step.png`);

      await tab.page.addInitScript(replaceClock);
      await tab.open(`${site}#lesson=${name}`);
      const faults = [];
      const seen = new Set();
      for (;;) {
        const { picture, status } = await shown(tab);
        const { step, answered } = status;
        seen.add(step);
        let file = `${scratch}/step-${String(step + 1).padStart(2, '0')}.png`;
        if (answered)
          await desktop(
            'render',
            ...options,
            '--step',
            `${step + 1}`,
            '--answer',
            '-o',
            (file = `${scratch}/answer.png`),
          );
        const theirs = readPicture(file);
        const places = await tab.places();
        const views = differenceIn(picture, theirs, places.views);
        const numbers =
          differenceIn(picture, theirs, places.panel).stacked + differenceIn(picture, theirs, places.caption).stacked;
        const label = `${name}-${kind}-${step + 1}${answered ? '-answer' : ''}`;
        // Two rasterizers differ along edges, and throughout where depths differ by rounding alone.
        const scene = await tab.scene();
        const fighting = scene.camera?.near < 0.001 || JSON.stringify(scene).includes('shadow.offset=false');
        const area = places.views[2] * places.views[3];
        const samePicture = fighting ? views.far < area / 4 : views.mean < 1 && views.far < area / 200;
        // Text does not differ, so one other digit shows. A time that was measured may have four.
        const timed = written[step].readouts?.includes('upload');
        if (!samePicture || numbers > (timed ? 300 * scale ** 2 : 2)) {
          faults.push({ label, ...views, numbers });
          mkdirSync('build-web/failures', { recursive: true });
          writeFileSync(`build-web/failures/${label}-browser.png`, PNG.sync.write(picture));
          copyFileSync(file, `build-web/failures/${label}-desktop.png`);
        }

        const before = await tab.page.evaluate(() => pinhole.frames.count);
        const { x, y } = await tab.pointIn('▶');
        await (device.hasTouch ? tab.page.touchscreen.tap(x, y) : tab.page.keyboard.press('PageDown'));
        await eventually(
          () => tab.page.evaluate((count) => pinhole.frames.count > count && !pinhole.app.inputPending(), before),
          'the press',
        );
        const next = await tab.status();
        if (next.step === step && next.answered === answered) break;
      }
      assert.deepEqual(faults, []);
      assert.equal(seen.size, steps);
    });
  }
}
