// Writes the fonts that the first download carries: DejaVu, cut down to the characters that Pinhole itself uses.
import { execFileSync } from 'node:child_process';
import { copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';

const dejavu = '/usr/share/fonts/truetype/dejavu';
/** Latin, Greek, Cyrillic and punctuation, as in ui/theme.cpp. */
const usualRanges = '20-17f,384-3ce,400-45f,2010-2026,fffd';
const folder = process.argv[2];

const sources = ['src', 'assets', 'shaders']
  .flatMap((top) => readdirSync(top, { recursive: true, encoding: 'utf8' }).map((name) => `${top}/${name}`))
  .filter((name) => /\.(cpp|h|json|vert|frag|glsl)$/.test(name));
const used = new Set(sources.flatMap((name) => readFileSync(name, 'utf8').match(/\P{ASCII}/gu) ?? []));
const characters =
  usualRanges +
  [...used]
    .sort()
    .map((c) => `,${c.codePointAt(0)?.toString(16)}`)
    .join('');

const list = `${folder}/characters.txt`;
if (!existsSync(list) || readFileSync(list, 'utf8') !== characters) {
  mkdirSync(folder, { recursive: true });
  for (const [from, to] of [
    ['DejaVuSans', 'sans'],
    ['DejaVuSansMono', 'mono'],
  ]) {
    // Dear ImGui reads outlines and widths only.
    execFileSync('pyftsubset', [
      `${dejavu}/${from}.ttf`,
      `--output-file=${folder}/${to}.ttf`,
      `--unicodes=${characters}`,
      '--no-hinting',
      '--notdef-outline',
      '--drop-tables+=GSUB,GPOS,GDEF,MATH,FFTM,kern',
    ]);
  }
  copyFileSync(`${dejavu}/DejaVuSans.ttf`, `${folder}/whole.ttf`);
  writeFileSync(list, characters);
}
