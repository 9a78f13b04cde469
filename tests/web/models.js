// Small files for the tests, each of a colour that tells whether it has arrived whole.
import assert from 'node:assert/strict';
import { PNG } from 'pngjs';
import { write } from './harness.js';

/**
 * A square whose material is in another file, and whose green texture is in a third. Gives the model's path.
 * @param {string} folder
 */
export function writeGreenSquare(folder) {
  const image = new PNG({ width: 2, height: 2 });
  image.data.fill(Buffer.from([0, 255, 0, 255]));
  write(`${folder}/maps/grün #1.png`, PNG.sync.write(image));
  write(`${folder}/square.mtl`, 'newmtl leaf\nKd 1 1 1\nKs 0 0 0\nmap_Kd maps/grün #1.png\n');
  return write(
    `${folder}/square.obj`,
    'mtllib square.mtl\nusemtl leaf\nv -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nvt 0 0\nvt 1 1\nf 1/1 2/1 3/2 4/2\n',
  );
}

/**
 * A lesson of two steps about that square.
 * @param {string} model
 */
export function squareLesson(model) {
  return {
    pinhole: 1,
    title: 'The square',
    objects: [{ model }],
    camera: { eye: [0, 0, 4], at: [0, 0, 0] },
    view: { layout: 'split' },
    steps: [
      { title: 'Wide', caption: 'fovy is {camera.fovy}.', set: { camera: { fovy: 50 } }, controls: ['camera.fovy'] },
      { title: 'Narrow </script><b>', caption: 'Now {camera.fovy}.', set: { camera: { fovy: 20 } } },
    ],
  };
}

/**
 * A flat grid, as OBJ text.
 * @param {number} side In squares.
 */
export function grid(side) {
  const lines = [];
  for (let i = 0; i < (side + 1) ** 2; ++i) lines.push(`v ${i % (side + 1)} ${Math.floor(i / (side + 1))} 0`);
  for (let i = 1; i <= side * (side + 1); ++i) {
    if (i % (side + 1) !== 0) lines.push(`f ${i} ${i + 1} ${i + side + 2} ${i + side + 1}`);
  }
  return lines.join('\n');
}

/** @param {import('./harness.js').Tab} tab */
export async function assertShowsGreen(tab, view = 'view 1') {
  const [red, green, blue] = await tab.colorIn(view, 0.52, 0.52);
  assert.ok(green > 60 && red < 20 && blue < 20, `the middle of the picture is ${[red, green, blue]}`);
}
