// An influence layer as a heat map, and its value at a point.
import { ATTRACTING_RAMP, REPELLING_RAMP, rampBytes } from './colours.js';
import { onStorey } from './floor.js';
/** @import { Storey } from './floor.js' */
/** @import { Pen } from './pen.js' */
/** @import { RecordedAgents, HeatFrame, Layer, Point } from './recording.js' */

const HEAT_STEPS = 64;
/** Below this share of the cap a value fades into the floor. */
const FAINT_SHARE = 0.1;
const SMALLEST_CELL_PIXELS = 2;

/** Red, green, blue and opacity for each step from minus the cap to the cap. */
const HEAT_TABLE = Array.from({ length: 2 * HEAT_STEPS + 1 }, (_, i) => {
  const share = Math.abs(i / HEAT_STEPS - 1);
  const colour = rampBytes(i > HEAT_STEPS ? REPELLING_RAMP : ATTRACTING_RAMP, share);
  return [...colour, 255 * Math.min(share / FAINT_SHARE, 1)];
});

/** One layer's cells at one tick. Of cells above each other, the highest on the storey counts. */
export class HeatMap {
  /**
   * @param {RecordedAgents} agents
   * @param {Layer} layer
   * @param {HeatFrame} frame
   * @param {Storey} storey
   */
  constructor(agents, layer, frame, storey) {
    this.layer = layer;
    this.frame = frame;
    this.storey = storey;
    this.size = (layer.cellSize * (frame.merged[0] ?? 1)) / agents.unit;
    /** Where cell (0, 0) starts. */
    this.corner = { x: -agents.origin.x / agents.unit, z: -agents.origin.z / agents.unit };
  }

  /** @param {Point} point */
  cellAt({ x, z }) {
    return [x - this.corner.x, z - this.corner.z].map((offset) => Math.floor(offset / this.size));
  }

  /** @param {number} cell */
  counts(cell) {
    return this.frame.value[cell] !== 0 && onStorey(this.storey, this.frame.y[cell]);
  }

  /** @param {Point} point */
  valueAt(point) {
    const { column, row, y, value } = this.frame;
    const [wantedColumn, wantedRow] = this.cellAt(point);
    let top = -1;
    for (let i = 0; i < value.length; i++) {
      if (column[i] !== wantedColumn || row[i] !== wantedRow || !this.counts(i)) continue;
      if (top < 0 || y[i] > y[top]) top = i;
    }
    return top < 0 ? 0 : value[top] * this.layer.valueUnit;
  }

  /** Paints only over what the canvas already has, which is the floor. @param {Pen} pen */
  draw({ context, camera }) {
    const { column, row, y, value } = this.frame;
    const merged = Math.ceil(SMALLEST_CELL_PIXELS / (this.size * camera.scale));
    const pixels = merged * this.size * camera.scale;
    const [firstColumn, firstRow] = this.cellAt(camera.pointAt(0, 0));
    const [width, height] = [camera.width, camera.height].map(
      (side) => Math.ceil(side / pixels) + 1,
    );
    const image = new ImageData(width, height);
    const tops = new Float32Array(width * height).fill(-Infinity);
    const stepsInUnit = (HEAT_STEPS * this.layer.valueUnit) / this.layer.cap;
    for (let i = 0; i < value.length; i++) {
      const left = Math.floor((column[i] - firstColumn) / merged);
      const top = Math.floor((row[i] - firstRow) / merged);
      const at = top * width + left;
      if (left < 0 || left >= width || !(y[i] >= tops[at]) || !this.counts(i)) continue;
      tops[at] = y[i];
      const steps = Math.sign(value[i]) * Math.ceil(Math.abs(value[i]) * stepsInUnit - 1e-6);
      image.data.set(HEAT_TABLE[HEAT_STEPS + steps], 4 * at);
    }
    const cells = Object.assign(document.createElement('canvas'), { width, height });
    cells.getContext('2d')?.putImageData(image, 0, 0);
    context.save();
    context.globalCompositeOperation = 'source-atop';
    context.imageSmoothingEnabled = false;
    context.drawImage(
      cells,
      camera.left(this.corner.x + firstColumn * this.size),
      camera.top(this.corner.z + firstRow * this.size),
      width * pixels,
      height * pixels,
    );
    context.restore();
  }
}
