// Splits the page's module in two: the code that the first frame of the default scene runs, and the rest. Which code
// that is is found by running that frame here, with stand-ins for the page and for WebGL.
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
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
  execFileSync(`${binaryen}/bin/wasm-split`, [...features.map((name) => `--enable-${name}`), 'app.wasm', ...options], {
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

const gl = standIn({
  canvas: {},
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

wasmSplit('--instrument', '--output=app-counting.wasm');
const [script] = buildSync({
  entryPoints: [`${built}/app.js`],
  write: false,
  define: { 'import.meta.url': '""' },
}).outputFiles;
/** @type {import('../types.js').CreateModule<import('../types.js').AppModule>} */
const createModule = (await import(`data:text/javascript,${encodeURIComponent(script.text)}`)).default;
const code = new WebAssembly.Module(readFileSync(`${built}/app-counting.wasm`));
/** @type {WebAssembly.Exports} */
let exports = {};
const module = await createModule({
  instantiateWasm(imports, done) {
    const instance = new WebAssembly.Instance(code, imports);
    exports = instance.exports;
    done(instance);
  },
});
module.GL.makeContextCurrent(module.GL.registerContext(/** @type {never} */ (gl), { majorVersion: 2 }));

const laptop = {
  width: 1280,
  height: 720,
  density: 1,
  left: 0,
  top: 0,
  right: 0,
  bottom: 0,
  touch: false,
  bare: false,
};
const phone = { ...laptop, width: 780, height: 1520, density: 2, touch: true };
for (const [screen, renderer] of /** @type {const} */ ([
  [laptop, 'SwiftShader'],
  [phone, 'a GPU'],
])) {
  const files = standIn({ info: () => undefined, list: () => [], openFile: () => 'there is no such file' });
  const app = new module.Browser(standIn({ files, rendererName: () => renderer, drawGlyphs: () => [] }), screen);
  app.newContext();
  app.setLight(screen.touch);
  app.start('', '');
  app.setScreen(screen);
  const failure = app.frame(1);
  app.typing();
  app.fragment();
  if (failure || app.status().messages) throw new Error(failure || app.status().messages);
}

// The module has done its work, so the list may overwrite its data.
const size = /** @type {(address: number, room: number) => number} */ (exports.__write_profile)(1024, 1e6);
const memory = Object.values(exports).find((value) => value instanceof WebAssembly.Memory);
writeFileSync(`${built}/app.profile`, new Uint8Array(memory?.buffer ?? new ArrayBuffer(0), 1024, size));
wasmSplit('--profile=app.profile', '--export-prefix=%', '--primary-output=first.wasm', '--secondary-output=rest.wasm');
