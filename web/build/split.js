// Splits the page's module in three: the code that the first frame of the default scene runs, what that of a built-in
// step adds, and the rest. Which code that is is found by running those frames here, with stand-ins for the page and
// for WebGL. early-steps.json lists the steps that the first two parts can draw.
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { deflateSync } from 'node:zlib';
import { buildSync } from 'esbuild';

const [built, binaryen] = process.argv.slice(2);

/** @param {string[]} options */
function wasmSplit(...options) {
  const features = [
    'exception-handling',
    'bulk-memory',
    'sign-ext',
    'nontrapping-float-to-int',
    'multivalue',
    'mutable-globals',
  ];
  execFileSync(`${binaryen}/bin/wasm-split`, [...features.map((name) => `--enable-${name}`), ...options], {
    cwd: built,
  });
}

/**
 * An object on which any other call does nothing.
 * @param {Record<string | symbol, unknown>} members
 */
function standIn(members) {
  return new Proxy(members, { get: (_, name) => (name in members ? members[name] : () => ({})) });
}

/** How often a shader's variables, which come as RGBA_INTEGER, have been read back. */
let variableReads = 0;

const gl = standIn({
  canvas: {},
  readPixels: (/** @type {unknown[]} */ ...values) => (variableReads += Number(values[4] === 0x8d99)),
  getParameter: (/** @type {number} */ name) => (name >= 0x1f00 && name <= 0x1f02 ? 'WebGL 2.0' : 16384),
  getShaderParameter: () => 1,
  // Linked, with one uniform.
  getProgramParameter: (/** @type {unknown} */ _, /** @type {number} */ name) =>
    Number([0x8b82, 0x8b86].includes(name)),
  getActiveUniform: () => ({ name: 'lightPosition[0]', size: 1, type: 0x8b52 }),
  checkFramebufferStatus: () => 0x8cd5, // Complete.
  getSupportedExtensions: () => ['EXT_color_buffer_float'],
  getError: () => 0,
});

const [script] = buildSync({
  entryPoints: [`${built}/app.js`],
  write: false,
  define: { 'import.meta.url': '""' },
}).outputFiles;
/** @type {import('../types.js').CreateModule<import('../types.js').AppModule>} */
const createModule = (await import(`data:text/javascript,${encodeURIComponent(script.text)}`)).default;

/**
 * Sizes are in CSS pixels.
 * @param {number} width
 * @param {number} height
 * @param {boolean} touch
 */
function screenOf(width, height, touch) {
  const density = touch ? 2 : 1;
  const uncovered = { left: 0, top: 0, right: 0, bottom: 0 };
  return { width: width * density, height: height * density, density, ...uncovered, touch, bare: false };
}

/** @typedef {[import('../types.js').Screen, string]} Visit A screen, and the address's fragment. */

/**
 * @param {import('../types.js').AppModule} module
 * @param {Visit} visit
 */
function drawFirstFrame(module, [screen, fragment]) {
  const files = standIn({ info: () => undefined, list: () => [], openFile: () => 'there is no such file' });
  const rendererName = () => (screen.touch ? 'a GPU' : 'SwiftShader');
  const app = new module.Browser(standIn({ files, rendererName, drawGlyphs: () => [] }), screen);
  app.newContext();
  app.setLight(screen.touch);
  app.start(fragment, '');
  app.setScreen(screen);
  const failure = app.frame(1) || app.status().messages;
  app.typing();
  app.delete(); // A few hundred of them would fill the memory.
  if (failure) throw new Error(`#${fragment}: ${failure}`);
}

/** @param {string} name */
async function load(name) {
  const code = new WebAssembly.Module(readFileSync(`${built}/${name}.wasm`));
  /** @type {WebAssembly.Exports} */
  let exports = {};
  const module = await createModule({
    instantiateWasm(imports, done) {
      const instance = new WebAssembly.Instance(code, { ...imports, rest: /** @type {never} */ (standIn({})) });
      exports = instance.exports;
      done(instance);
    },
  });
  module.GL.makeContextCurrent(module.GL.registerContext(/** @type {never} */ (gl), { majorVersion: 2 }));
  return { module, exports };
}

/**
 * Writes `kept`.wasm with the code of `whole`.wasm that those visits run, and `later`.wasm with its other code.
 * @param {string} whole
 * @param {Visit[]} visits
 * @param {string} kept
 * @param {string} later
 */
async function split(whole, visits, kept, later) {
  wasmSplit(`${whole}.wasm`, '--instrument', '--output=counting.wasm');
  const { module, exports } = await load('counting');
  for (const visit of visits) drawFirstFrame(module, visit);

  // The module has done its work, so the list may overwrite its data.
  const size = /** @type {(address: number, room: number) => number} */ (exports.__write_profile)(1024, 1e6);
  const memory = Object.values(exports).find((value) => value instanceof WebAssembly.Memory);
  writeFileSync(`${built}/profile`, new Uint8Array(memory?.buffer ?? new ArrayBuffer(0), 1024, size));
  wasmSplit(
    `${whole}.wasm`,
    '--profile=profile',
    `--placeholder-namespace=${later}`,
    `--export-prefix=${later[0]}%`,
    `--primary-output=${kept}.wasm`,
    `--secondary-output=${later}.wasm`,
  );
}

/** @param {string} step Its fragment. */
const statesOf = (step) => [step, `${step}&answer`];

/** The built-in steps, but for those with edited shaders or variables: which code they run depends on a real GPU. */
async function earlySteps() {
  const { module } = await load('app');
  const steps = readdirSync('assets/lessons').flatMap((file) => {
    /** @type {{steps: unknown[]}} */
    const lesson = JSON.parse(readFileSync(`assets/lessons/${file}`, 'utf8'));
    const name = file.replace(/^\d+-|\.json$/g, '');
    return lesson.steps.flatMap((step, i) =>
      JSON.stringify(step).includes('"shaders.') ? [] : `lesson=${name}&step=${i + 1}`,
    );
  });
  return steps.filter((step) => {
    variableReads = 0;
    for (const fragment of statesOf(step)) drawFirstFrame(module, [screenOf(1280, 720, false), fragment]);
    return variableReads === 0;
  });
}

const steps = await earlySteps();
writeFileSync(`${built}/early-steps.json`, JSON.stringify(steps));
const changes = 'set=camera.eye=1.5,2,-3&set=camera.aspect=1.25&set=shading.mode=flat&set=show.axes=true';
const shared = [changes, `changes=${deflateSync(changes).toString('base64url')}`].map(
  (parts) => `whole&${steps[0]}&${parts}&v=2`,
);

// So many visits also take the paths that depend on chance, as the padding of the autosave's random name does.
const screens = [320, 390, 560, 700, 844, 1024, 1280, 1920].flatMap((width) =>
  [320, 390, 520, 720, 850, 1100].flatMap((height) => [false, true].map((touch) => screenOf(width, height, touch))),
);
/** @type {Visit[]} */
const plain = screens.map((screen) => [screen, '']);
/** @type {Visit[]} */
const linked = [...steps.flatMap(statesOf), ...shared].flatMap((fragment) => [
  [screenOf(1280, 720, false), fragment],
  [screenOf(390, 760, true), fragment],
]);
await split('app', [...plain, ...linked], 'early', 'rest');
await split('early', plain, 'first', 'steps');
