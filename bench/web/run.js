// Compares the browser build with a minimal three.js page, and prints the table of docs/web.md. `scripts/web bench`
// runs it; an argument sets the number of runs. The exit status is 1 if a goal is missed.
import { execFileSync } from 'node:child_process';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import { buildSync } from 'esbuild';
import { launchBrowser } from '../../tests/web/browsers.js';
import { serve } from '../../web/build/serve.js';

const folder = 'build-web/bench';
const scan = 'scan-1600000.obj';
const runs = Number(process.argv[2] ?? 3);
const dragMilliseconds = 3000;

/** Runs in each page before its own scripts, and gives both pages the same clocks. */
function instrument() {
  /** @type {WebGL2RenderingContext | undefined} */
  let gl;
  const { getContext } = HTMLCanvasElement.prototype;
  Object.assign(HTMLCanvasElement.prototype, {
    getContext(/** @type {'webgl2'} */ kind, /** @type {object} */ options) {
      return (gl = /** @type {WebGL2RenderingContext} */ (getContext.call(this, kind, options)));
    },
  });
  /** The time at which the GPU has done all that it was given. */
  const finished = () => {
    gl?.bindFramebuffer(gl.READ_FRAMEBUFFER, null);
    gl?.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
    return performance.now();
  };
  const shown = new Promise((resolve) => window.addEventListener('shown', () => resolve(finished()), { once: true }));

  // A frame counts if the pointer has moved since the last one.
  const drag = { frames: 0, moved: false };
  window.addEventListener('pointermove', () => (drag.moved = true), true);
  const request = window.requestAnimationFrame;
  window.requestAnimationFrame = (draw) =>
    request((time) => {
      drag.frames += Number(drag.moved);
      drag.moved = false;
      draw(time);
    });
  Object.assign(window, { clocks: { shown, finished, drag } });
}

/**
 * Milliseconds a frame, while the mouse circles with its button down.
 * @param {import('playwright-core').Page} page
 * @param {number[]} centre
 */
async function timeDrag(page, [x, y]) {
  const read = async () => /** @type {number[]} */ (await page.evaluate('[clocks.finished(), clocks.drag.frames]'));
  await page.mouse.move(x + 60, y);
  await page.mouse.down();
  let angle = 0;
  const moving = setInterval(() => {
    angle += 0.03;
    page.mouse.move(x + 60 * Math.cos(angle), y + 40 * Math.sin(angle)).catch(() => {});
  }, 15);
  await sleep(1000);
  const before = await read();
  await sleep(dragMilliseconds);
  const after = await read();
  clearInterval(moving);
  await page.mouse.up();
  return (after[0] - before[0]) / (after[1] - before[1]);
}

/**
 * One visit by a browser that has just started, with nothing in its caches.
 * @param {string} address
 */
async function visit(address) {
  const browser = await launchBrowser();
  try {
    const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, colorScheme: 'dark' });
    await page.addInitScript(instrument);
    await sleep(1000); // The browser's own start is over.
    await page.goto(address, { waitUntil: 'commit' });
    const first = Number(await page.evaluate('clocks.shown'));
    while (await page.evaluate('window.pinhole && (!pinhole.frames.idle || pinhole.jobs.size > 0)')) await sleep(200);
    /** @type {[string, number][]} */
    const fetched = await page.evaluate('performance.getEntries().map((e) => [e.name, e.responseEnd])');
    const gzipped = (/** @type {typeof fetched} */ entries) =>
      entries.reduce((sum, [url]) => sum + gzipSync(readFileSync(folder + new URL(url).pathname)).length, 0) / 1000;
    const kilobytes = gzipped(
      fetched.filter(([url, end]) => end && end < first && !url.endsWith('.obj') && url.startsWith('http')),
    );
    const untilInput = kilobytes + gzipped(fetched.filter(([url, end]) => end >= first && /\/(steps|rest)-/.test(url)));
    /** @type {number[][]} */
    const views = await page.evaluate(`window.pinhole
      ? Object.entries(pinhole.app.places()).filter(([name]) => /^view \\d/.test(name)).map(([, rect]) => rect)
      : [[0, 0, 1280, 720]]`);
    const drags = [];
    for (const [x, y, width, height] of views) drags.push(await timeDrag(page, [x + width / 4, y + height * 0.8]));
    return { first, kilobytes, untilInput, cameraDrag: drags[drags.length - 1], observerDrag: drags[0] };
  } finally {
    await browser.close();
  }
}

cpSync('build-web/site', folder, { recursive: true });
execFileSync(
  'python3',
  ['-c', `import models, pathlib; models.model(pathlib.Path("../${folder}"), models.scan, 1_600_000)`],
  { cwd: 'bench' },
);
buildSync({
  entryPoints: ['bench/web/three-page.js'],
  outfile: `${folder}/three.js`,
  bundle: true,
  minify: true,
  format: 'esm',
});
writeFileSync(
  `${folder}/three.html`,
  '<!DOCTYPE html><link rel="icon" href="data:,"><body style="margin: 0; overflow: hidden"><script type="module" src="three.js"></script>',
);

const { address, server } = await serve(folder);
const pages = [
  'three.html',
  'index.html',
  `three.html#open=${scan}`,
  `index.html#open=${scan}`,
  'index.html#lesson=viewing&step=3',
];
/** @type {Awaited<ReturnType<typeof visit>>[][]} */
const visits = pages.map(() => []);
// The pages take turns, so that a busy spell hits them alike.
for (let run = 0; run < runs; ++run) {
  for (const [i, name] of pages.entries()) visits[i].push(await visit(address + name));
}
server.close();

const [cube, plain, theirScan, ourScan, step] = visits.map(
  (all) => (/** @type {keyof typeof all[0]} */ what) =>
    all.map((each) => each[what]).sort((a, b) => a - b)[Math.floor(runs / 2)],
);
/** @type {[string, string, number, number, number][]} Name, unit, three.js, Pinhole and goal. */
const rows = [
  ['Download before the first frame, gzipped', 'kB', cube('kilobytes'), plain('kilobytes'), 900],
  ['The same for a link to a step', 'kB', cube('kilobytes'), step('kilobytes'), 900],
  ['The same before it takes input', 'kB', cube('untilInput'), plain('untilInput'), Infinity],
  ['First frame', 'ms', cube('first'), plain('first'), cube('first')],
  ['1.6 M-triangle OBJ to first frame', 'ms', theirScan('first'), ourScan('first'), theirScan('first') / 2],
  ['Dragging it, the camera', 'ms', theirScan('cameraDrag'), ourScan('cameraDrag'), theirScan('cameraDrag') / 10],
  ['Dragging it, the observer', 'ms', theirScan('cameraDrag'), ourScan('observerDrag'), theirScan('cameraDrag') / 10],
  ['Dragging the default scene, the camera', 'ms', cube('cameraDrag'), plain('cameraDrag'), 33],
  ['Dragging the default scene, the observer', 'ms', cube('cameraDrag'), plain('observerDrag'), 33],
];
console.log('| | three.js | Pinhole | Goal | |\n|---|---|---|---|---|');
for (const [name, unit, ...numbers] of rows) {
  const met = numbers[1] <= numbers[2];
  const cells = numbers.map((n) => (n < Infinity ? `${Math.round(n)} ${unit}` : ''));
  console.log(`| ${name} | ${cells.join(' | ')} | ${cells[2] && (met ? 'met' : 'missed')} |`);
  if (!met) process.exitCode = 1;
}
