// Homework in the browser, against `pinhole solve` and `pinhole mark` on the desktop.
import assert from 'node:assert/strict';
import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { desktop, laptop, phone, scratch, site, siteFolder, test } from './harness.js';

/** @typedef {import('./harness.js').Tab} Tab */
/** @typedef {{id: string, set: Record<string, number | number[]>, answer: any}} Solution */

/**
 * Hosts the students' copy of a built-in sheet, and gives its address and that student's answers.
 * @param {string} name
 * @param {string} student
 */
async function handOut(name, student) {
  await desktop('students-copy', `lesson:${name}-homework`, '-o', join(scratch, siteFolder, `${name}.json`));
  /** @type {Solution[]} */
  const solutions = JSON.parse(await desktop('solve', `lesson:${name}-homework`, '--student', student));
  return { address: `${site}#open=${name}.json`, solutions };
}

/**
 * Scrolls the sheet with a finger until a control is well within it, and taps it.
 * @param {Tab} tab
 * @param {string} name
 */
async function reach(tab, name) {
  for (let swipes = 0; swipes < 12; ++swipes) {
    const places = await tab.places();
    const [, top, , height] = places[name] ?? [0, Infinity, 0, 0];
    const header = places['▶'][1] + places['▶'][3];
    if (top + height / 2 > header + 16 && top + height / 2 < places.panel[1] + places.panel[3] - 32) break;
    const [low, high] = [await tab.pointIn('panel', 0.5, 0.9), await tab.pointIn('panel', 0.5, 0.5)];
    await tab.swipe(top < header ? [high, low] : [low, high]);
  }
  await tab.press(name);
}

/**
 * Types as a soft keyboard does, which sends text and no keys.
 * @param {Tab} tab
 * @param {string} text
 */
async function type(tab, text) {
  assert.equal(await tab.page.evaluate(() => document.activeElement?.id), 'typing', 'the keyboard has closed');
  await tab.page.keyboard.insertText(text);
  await tab.settle();
}

/**
 * Fills the cells to three decimals. Enter goes on to the next, and after the last it checks.
 * @param {Tab} tab
 * @param {number[]} numbers
 */
async function typeCells(tab, numbers) {
  await reach(tab, 'answer 1');
  await tab.keys('Control+a');
  for (const number of numbers) await type(tab, `${number.toFixed(3)}\n`);
}

/**
 * @param {Tab} tab
 * @param {string} text
 */
async function replaceShader(tab, text) {
  await tab.press('code');
  await tab.keys('Control+a');
  await tab.page.evaluate((pasted) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData('text/plain', pasted);
    window.dispatchEvent(new ClipboardEvent('paste', { clipboardData }));
  }, text);
  await tab.settle();
}

/** @param {Tab} tab */
const verdictOf = async (tab) => (await tab.status()).answer;

test('a whole sheet is done by touch on a phone, and marked on the command line', phone, async (tab) => {
  const { address, solutions } = await handOut('vertex', 's1234567');
  await tab.open(address);
  await reach(tab, 'Student id');
  await type(tab, 's1234567\n');
  assert.ok((await tab.status()).caption.startsWith(`EYE is (${[solutions[0].set['camera.eye']].flat().join(', ')})`));

  for (const { id, answer } of solutions) {
    if (id === 'view') {
      await typeCells(
        tab,
        answer.map((/** @type {number} */ x, /** @type {number} */ i) => (i % 4 === 3 && i < 15 ? -x : x)),
      );
      assert.match(await verdictOf(tab), /EYE is not negated/);
      assert.ok((await tab.places())['view 1'], 'the wrong matrix is beside the right one');
      await reach(tab, 'Hint');
      await tab.reload();
      assert.match(await verdictOf(tab), /EYE is not negated.* Hint 1: Translate/);
    }
    if (Array.isArray(answer)) {
      await typeCells(tab, answer);
    } else if (typeof answer === 'string') {
      await replaceShader(tab, answer.replace('transpose(inverse(mat3(world)))', 'mat3(world)'));
      await tab.press('Check');
      assert.match(await verdictOf(tab), /It differs on a flattened teapot/);
      await replaceShader(tab, answer);
      await tab.press('Check');
    } else {
      await tab.swipe([await tab.pointIn('view 0', 0.6, 0.5), await tab.pointIn('view 0', 0.4, 0.6)]);
      await tab.press('Check');
      assert.match(await verdictOf(tab), /^Not yet. The teapot/);
      for (const [i, number] of answer['camera.eye'].entries()) {
        await reach(tab, `camera.eye.${i}`);
        await type(tab, `${number}\n`);
      }
      await tab.press('Check');
    }
    assert.equal(await verdictOf(tab), 'Right.', id);
    await tab.press('▶');
  }

  await tab.reload();
  await reach(tab, 'Hand in…');
  const handIn = await tab.download(() => tab.press('Save the hand-in…'));
  const marks = join(scratch, 'marks.csv');
  await desktop('mark', 'lesson:vertex-homework', handIn, '-o', marks);
  assert.equal(readFileSync(marks, 'utf8').split('\r\n')[1], 's1234567,1,2,1,1,2,1,1,3,12,');
  assert.match(readFileSync(join(scratch, 'marks-mistakes.html'), 'utf8'), /EYE not negated/);
  assert.equal((await tab.status()).unsaved, false);
});

const small = { ...laptop, viewport: { width: 760, height: 620 } };

// The copy's pictures are llvmpipe's, and its numbers the desktop compiler's.
for (const file of readdirSync('assets/sheets')) {
  const name = file.replace(/^\d+-|\.json$/g, '');
  test(`the desktop's answers to the ${name} sheet are right in the browser`, small, async (tab) => {
    const { address, solutions } = await handOut(name, 'Zoë 007');
    await tab.open(address);
    await tab.enter('Student id', 'Zoë 007');
    for (const { id, answer } of solutions) {
      const places = await tab.places();
      if (places.code) {
        await replaceShader(tab, answer);
        await tab.press('Check');
      } else if (places['answer 1']) {
        await tab.press('answer 1');
        for (const cell of [answer].flat()) await type(tab, `${Number.isFinite(cell) ? cell.toPrecision(5) : cell}\n`);
      }
      if (places.code || places['answer 1']) assert.equal(await verdictOf(tab), 'Right.', id);
      await tab.press('▶');
    }
  });
}
