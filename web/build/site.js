// Makes site/ in the given build folder, from the two modules there and the page's sources.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { gzipSync } from 'node:zlib';
import { buildSync } from 'esbuild';
import { withPaddedCalls } from './pad-calls.js';

const built = resolve(process.argv[2]);
const site = `${built}/site`;
const hashedName = /^(app|steps|rest|worker|font|draco|meshopt)-[\da-f]{12}\.\w+$/;

/** @param {string | Uint8Array} bytes */
const hashOf = (bytes) => createHash('sha256').update(bytes).digest();

/**
 * @param {string} entry
 * @param {Record<string, unknown>} constants
 */
function bundle(entry, constants = {}) {
  return buildSync({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    write: false,
    format: entry === 'web/main.js' ? 'esm' : 'iife',
    target: ['es2022', 'safari15.4'],
    alias: { 'app-module': `${built}/app.js`, 'worker-module': `${built}/worker.js` },
    loader: { '.wasm': 'binary' },
    external: ['node:fs'], // Draco's decoder asks for it only in Node.js.
    define: {
      'import.meta.url': '""',
      ...Object.fromEntries(Object.entries(constants).map(([name, value]) => [name, JSON.stringify(value)])),
    },
  }).outputFiles[0].text;
}

/** @param {{script: string, links: string, data: string, hidden: string}} parts */
function page(parts) {
  // Only this script runs, and nothing is fetched from another host.
  const policy =
    `default-src 'self' data: blob:; style-src 'unsafe-inline'; base-uri 'none'; worker-src 'self' blob:; ` +
    `script-src 'sha256-${hashOf(parts.script).toString('base64')}' 'wasm-unsafe-eval'`;
  /** @type {Record<string, string>} */
  const all = { ...parts, policy, style: bundle('web/page.css') };
  return readFileSync('web/index.html', 'utf8').replace(/\{\{(\w+)\}\}/g, (_, name) => all[name]);
}

const icon = readFileSync('packaging/pinhole.svg');
const licences = readdirSync(`${built}/licences`)
  .map((name) => `==== ${name}\n\n${readFileSync(`${built}/licences/${name}`, 'utf8')}`)
  .join('\n');
const common = {
  'worker.wasm': withPaddedCalls(`${built}/worker.wasm`),
  'worker.js': bundle('web/workers/worker.js'),
  'draco.js': bundle('web/workers/decoders/draco.js'),
  'meshopt.js': bundle('web/workers/decoders/meshopt.js'),
  'font.ttf': readFileSync(`${built}/fonts/whole.ttf`),
};
const hosted = {
  ...common,
  'app.wasm': withPaddedCalls(`${built}/first.wasm`),
  'steps.wasm': withPaddedCalls(`${built}/steps.wasm`),
  'rest.wasm': withPaddedCalls(`${built}/rest.wasm`),
};
const inline = { ...common, 'app.wasm': withPaddedCalls(`${built}/app.wasm`) };

// Lessons and models that were put beside the page stay.
mkdirSync(site, { recursive: true });
for (const name of readdirSync(site)) if (hashedName.test(name)) rmSync(`${site}/${name}`);

/** @type {Record<string, string>} */
const names = {};
for (const [name, bytes] of Object.entries(hosted)) {
  names[name] = name.replace('.', `-${hashOf(bytes).toString('hex', 0, 6)}.`);
  writeFileSync(`${site}/${names[name]}`, bytes);
}

const earlySteps = JSON.parse(readFileSync(`${built}/early-steps.json`, 'utf8'));
const index = page({
  script: bundle('web/main.js', { STANDALONE: false, ASSETS: names, EARLY_STEPS: earlySteps }),
  links: `<link rel="preload" href="${names['app.wasm']}" as="fetch">
<link rel="icon" href="icon.svg">
<link rel="apple-touch-icon" href="icon-192.png">
<link rel="manifest" href="manifest.webmanifest">
<link rel="license" href="licences.txt">`,
  data: '',
  hidden: ' hidden',
});
const standalone = page({
  script: bundle('web/main.js', { STANDALONE: true, ASSETS: {}, EARLY_STEPS: [] }),
  links: `<link rel="icon" href="data:image/svg+xml;base64,${icon.toString('base64')}">`,
  hidden: '', // Its script comes after all the data, too late to say that it is loading.
  data: [
    '<script type="application/json" id="lesson">@PINHOLE_LESSON@</script>',
    ...Object.entries(inline).map(
      ([name, bytes]) =>
        `<script type="application/gzip" id="${name}">${gzipSync(bytes, { level: 9 }).toString('base64')}</script>`,
    ),
    `<script type="text/plain" id="licences">\n${licences.replaceAll('<', '&lt;')}</script>`,
  ].join('\n'),
});
if (standalone.split('@PINHOLE_LESSON@').length !== 2) throw new Error('the template must hold its marker once');

const release = hashOf(index).toString('hex', 0, 6);
for (const [name, bytes] of Object.entries({
  'index.html': index,
  'standalone.html': standalone,
  'service-worker.js': bundle('web/workers/service-worker.js', { ASSETS: names, RELEASE: release }),
  'manifest.webmanifest': readFileSync('web/manifest.webmanifest'),
  'licences.txt': licences,
  'icon.svg': icon,
  'icon-192.png': execFileSync('rsvg-convert', ['--width=192', '--background-color=#1c2029'], { input: icon }),
  'icon-512.png': execFileSync('rsvg-convert', ['--width=512', '--background-color=#1c2029'], { input: icon }),
})) {
  writeFileSync(`${site}/${name}`, bytes);
}
