// What has a different outcome in WebKit unless the page allows for it.
import assert from 'node:assert/strict';
import { test as nodeTest } from 'node:test';
import { pathToFileURL } from 'node:url';
import { desktop, eventually, laptop, server, site, siteFolder, test, write } from './harness.js';
import { squareLesson, writeGreenSquare } from './models.js';
import { inWebKit } from './webkit.js';

const pageDown = '\uE00F';

nodeTest('WebKit downloads the first part once, and goes through a lesson', () =>
  inWebKit(async (webkit) => {
    /** @type {string[]} */
    const requests = [];
    server.on('request', ({ url }) => requests.push(url ?? ''));
    assert.equal((await webkit.open(`${site}#lesson=tour&step=1`)).title, 'One scene, two views');
    const untilKept = requests.join(' ').replace(/service-worker.*/, '');
    assert.equal(untilKept.match(/\/app-/g)?.length, 1);
    await webkit.key(pageDown);
    await eventually(async () => (await webkit.settle()).step === 1, 'the next step');
    assert.equal(await webkit.evaluate(() => pinhole.gl.getError()), 0);
  }),
);

test('WebKit says of bad input what Chromium does', laptop, (tab) =>
  inWebKit(async (webkit) => {
    write(`${siteFolder}/bad.obj`, 'v 0 0 0\nf 1 2 3\n');
    write(`${siteFolder}/bad.json`, '{"pinhole": 2, "camera": ');
    for (const fragment of [
      'open=bad.obj',
      'open=bad.json',
      'scene=AAAA',
      'lesson=viewing&step=3&set=camera.fovy=wide',
      'lesson=viewing&step=3&set=camera.up=0,0,0',
    ]) {
      await tab.page.goto('about:blank');
      const { messages } = await (await tab.open(`${site}#${fragment}`)).status();
      assert.notEqual(messages, '', fragment);
      assert.equal((await webkit.open(`${site}#${fragment}`)).messages, messages);
    }
  }),
);

nodeTest('in WebKit a published page reads its lesson, and the files that the user chooses', () =>
  inWebKit(async (webkit) => {
    writeGreenSquare('week/model');
    const page = write('downloads/lesson.html', '');
    await desktop('publish', write('week/lesson.json', squareLesson('model/square.obj')), '-o', page);
    const opened = await webkit.open(pathToFileURL(page).href);
    assert.deepEqual([opened.title, opened.messages], ['Wide', '']);

    await webkit.evaluate(() => {
      const texts = {
        'one.obj': 'mtllib one.mtl\nusemtl red\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3',
        'one.mtl': 'newmtl red',
      };
      pinhole.choose(
        0,
        Object.entries(texts).map(([path, text]) => ({ path, file: new File([text], path) })),
      );
    });
    assert.equal((await webkit.settle()).messages, '');
    assert.equal(await webkit.evaluate(() => document.title), 'one.obj – Pinhole');
  }),
);
