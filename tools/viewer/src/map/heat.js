// An influence layer as a heat map, and its value at a point.
import { ATTRACTING_RAMP, REPELLING_RAMP, rampBytes } from './colours.js';
import { onStorey } from './shapes.js';
/** @import { Point } from './camera.js' */
/** @import { Floor, Place } from './floor.js' */
/** @import { Pen } from './pen.js' */
/** @import { Storey } from './shapes.js' */

/**
 * One layer at one time. Each list has an entry for each cell, and is replaced when it changes.
 * @typedef {object} Heat
 * @property {string} name
 * @property {number} cap
 * @property {number} valueUnit What an entry of 1 in `value` stands for.
 * @property {number} size Of a cell.
 * @property {Point} corner Where cell (0, 0) starts.
 * @property {Record<'column' | 'row' | 'y' | 'value', ArrayLike<number>>} cells
 */

const HEAT_STEPS = 64;
/** Below this share of the cap a value fades into the floor. */
const FAINT_SHARE = 0.1;
const SMALLEST_CELL_PIXELS = 2;
const COVERED_OPACITY = 0.3;

/** Red, green, blue and opacity for each step from minus the cap to the cap. */
const HEAT_TABLE = Array.from({ length: 2 * HEAT_STEPS + 1 }, (_, i) => {
  const share = Math.abs(i / HEAT_STEPS - 1);
  const colour = rampBytes(i > HEAT_STEPS ? REPELLING_RAMP : ATTRACTING_RAMP, share);
  return [...colour, 255 * Math.min(share / FAINT_SHARE, 1)];
});

/** The column and the row. @param {Heat} heat @param {Point} point */
function cellAt({ corner, size }, { x, z }) {
  return [x - corner.x, z - corner.z].map((offset) => Math.floor(offset / size));
}

/**
 * The value on the floor that a place is on.
 * @param {Heat} heat @param {Floor} floor @param {Place} place
 */
export function valueAt(heat, floor, place) {
  const { column, row, y, value } = heat.cells;
  const [wantedColumn, wantedRow] = cellAt(heat, place);
  let found = 0;
  let nearest = floor.headroom;
  for (let i = 0; i < value.length; i++) {
    if (column[i] !== wantedColumn || row[i] !== wantedRow || value[i] === 0) continue;
    if (Math.abs(y[i] - place.y) > nearest) continue;
    nearest = Math.abs(y[i] - place.y);
    found = value[i];
  }
  return found * heat.valueUnit;
}

/**
 * Paints only over what the canvas already has, which is the floor. Of cells above each other the
 * highest on the storey shows, and faintly if another floor lies over it.
 * @param {Pen} pen @param {Heat} heat @param {Floor} floor @param {Storey} storey
 */
export function drawHeat({ context, camera }, heat, floor, storey) {
  const { size, corner } = heat;
  const { column, row, y, value } = heat.cells;
  const merged = Math.ceil(SMALLEST_CELL_PIXELS / (size * camera.scale));
  const pixels = merged * size * camera.scale;
  const [firstColumn, firstRow] = cellAt(heat, camera.pointAt(0, 0));
  const [width, height] = [camera.width, camera.height].map((side) => Math.ceil(side / pixels) + 1);
  const image = new ImageData(width, height);
  const tops = new Float64Array(width * height).fill(-Infinity);
  const stepsInUnit = (HEAT_STEPS * heat.valueUnit) / heat.cap;
  for (let i = 0; i < value.length; i++) {
    const left = Math.floor((column[i] - firstColumn) / merged);
    const at = Math.floor((row[i] - firstRow) / merged) * width + left;
    if (left < 0 || left >= width || !(y[i] >= tops[at])) continue;
    if (value[i] === 0 || !onStorey(storey, y[i])) continue;
    tops[at] = y[i];
    const steps = Math.sign(value[i]) * Math.ceil(Math.abs(value[i]) * stepsInUnit - 1e-6);
    image.data.set(HEAT_TABLE[HEAT_STEPS + steps], 4 * at);
    const [x, z] = [corner.x + (column[i] + 0.5) * size, corner.z + (row[i] + 0.5) * size];
    if (floor.covers(x, y[i], z, storey)) image.data[4 * at + 3] *= COVERED_OPACITY;
  }
  const cells = Object.assign(document.createElement('canvas'), { width, height });
  cells.getContext('2d')?.putImageData(image, 0, 0);
  context.save();
  context.globalCompositeOperation = 'source-atop';
  context.imageSmoothingEnabled = false;
  context.drawImage(
    cells,
    camera.left(corner.x + firstColumn * size),
    camera.top(corner.z + firstRow * size),
    width * pixels,
    height * pixels,
  );
  context.restore();
}
