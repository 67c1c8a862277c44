// Draws the floor and its links.
import { COLOURS, rampColour } from './colours.js';
import { onStorey } from './shapes.js';
/** @import { Link } from './floor.js' */
/** @import { Pen } from './pen.js' */
/** @import { Shape, Storey } from './shapes.js' */

const SHADES = 16;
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

/** @param {Pen} pen @param {Link[]} links @param {Storey} storey */
export function drawLinks(pen, links, storey) {
  for (const { start, end, bothWays } of links) {
    if (!onStorey(storey, start.y) && !onStorey(storey, end.y)) continue;
    if (bothWays) pen.arrow(end, start);
    pen.arrow(start, end).stroke(COLOURS.link, 2);
  }
}
