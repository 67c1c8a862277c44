// Draws the floor, its links, and the doors and obstacles on it.
import { COLOURS, rampColour } from './colours.js';
import { onStorey } from './floor.js';
import { chunks } from './moment.js';
import { TURN } from './pen.js';
/** @import { Shape, Storey } from './floor.js' */
/** @import { Pen } from './pen.js' */
/** @import { BarrierFrame, FloorFrame, Point } from './recording.js' */

const SHADES = 16;
const YAWS_IN_TURN = 4096;
/** A canvas paints many short paths much faster than one long one. */
const SHAPES_IN_PATH = 64;

/**
 * Sorts shapes into shades of height, from the lowest up.
 * @param {Shape[]} shapes @param {number} agentHeight
 */
export function shadeShapes(shapes, agentHeight) {
  const low = shapes.reduce((least, { y }) => Math.min(least, y), Infinity);
  // Bumps in a level that is nearly flat should not look like storeys.
  const rise = shapes.reduce((most, { y }) => Math.max(most, y - low), 2 * agentHeight);
  const shades = Array.from({ length: SHADES + 1 }, (_, i) => ({
    colour: rampColour([COLOURS.lowFloor, COLOURS.highFloor], i / SHADES),
    indices: /** @type {number[]} */ ([]),
  }));
  shapes.forEach(({ y }, i) => shades[Math.round(((y - low) / rise) * SHADES)].indices.push(i));
  return shades;
}

/** @param {Shape[]} shapes @param {(shape: Shape) => void} trace @param {() => void} paint */
function inBatches(shapes, trace, paint) {
  for (let first = 0; first < shapes.length; first += SHAPES_IN_PATH) {
    shapes.slice(first, first + SHAPES_IN_PATH).forEach(trace);
    paint();
  }
}

/** The rim hides the seams between polygons. @param {Pen} pen @param {Shape[]} shapes */
export function fillShapes(pen, shapes, /** @type {string} */ colour) {
  inBatches(
    shapes,
    ({ corners }) => pen.outline(corners),
    () => pen.fill(colour, colour),
  );
}

/** @param {Pen} pen @param {Shape[]} shapes @param {boolean} withEdges */
export function drawWalls(pen, shapes, withEdges) {
  if (withEdges) {
    inBatches(
      shapes,
      ({ corners }) => pen.outline(corners),
      () => pen.stroke(COLOURS.edge, 1),
    );
  }
  const traceWalls = (/** @type {Shape} */ { corners }) =>
    corners.forEach((corner, i) => {
      if (corner.isWall) pen.line([corner, corners[(i + 1) % corners.length]]);
    });
  inBatches(shapes, traceWalls, () => pen.stroke(COLOURS.wall, 1));
}

/** @param {Pen} pen @param {FloorFrame} floor @param {Storey} storey */
export function drawLinks(pen, { linkX, linkY, linkZ, bothWays }, storey) {
  bothWays.forEach((both, link) => {
    const ends = [2 * link, 2 * link + 1];
    if (!ends.some((end) => onStorey(storey, linkY[end]))) return;
    const [start, end] = ends.map((i) => ({ x: linkX[i], z: linkZ[i] }));
    if (both) pen.arrow(end, start);
    pen.arrow(start, end).stroke(COLOURS.link, 2);
  });
}

/** @param {Point} base @param {number} halfX @param {number} halfZ @param {number} yaw */
function boxCorners(base, halfX, halfZ, yaw) {
  const [cosine, sine] = [Math.cos(yaw), Math.sin(yaw)];
  return [
    [-halfX, -halfZ],
    [halfX, -halfZ],
    [halfX, halfZ],
    [-halfX, halfZ],
  ].map(([x, z]) => ({ x: base.x + x * cosine + z * sine, z: base.z + z * cosine - x * sine }));
}

/**
 * @param {Pen} pen @param {BarrierFrame} barriers @param {Shape[]} shapes @param {Storey} storey
 */
export function drawBarriers(pen, barriers, shapes, storey) {
  const traceDoors = (/** @type {Int32Array} */ indices) => {
    for (const shape of Array.from(indices, (index) => shapes[index])) {
      if (shape && onStorey(storey, shape.low, shape.high)) pen.outline(shape.corners);
    }
    return pen;
  };
  traceDoors(barriers.open).stroke(COLOURS.openDoor, 1, [3, 3]);
  traceDoors(barriers.closed).fill(COLOURS.closedDoor, COLOURS.rim);
  chunks(barriers.sizes, 5).forEach(([height, radius, halfX, halfZ, yaw], i) => {
    if (!onStorey(storey, barriers.y[i], barriers.y[i] + height / 2)) return;
    const base = { x: barriers.x[i], z: barriers.z[i] };
    if (halfX > 0 || halfZ > 0)
      pen.outline(boxCorners(base, halfX, halfZ, (yaw / YAWS_IN_TURN) * TURN));
    else pen.circle(base, radius * pen.camera.scale);
    pen.fill(COLOURS.obstacle, COLOURS.rim);
  });
}
