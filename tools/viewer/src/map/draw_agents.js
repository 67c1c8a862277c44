// Draws the crowd, and finds the agent under the pointer.
import { COLOURS } from './colours.js';
import { onStorey } from './shapes.js';
import { REMOVED } from './states.js';
/** @import { Camera, Point } from './camera.js' */
/** @import { Discs } from './discs.js' */
/** @import { Floor } from './floor.js' */
/** @import { Pen } from './pen.js' */
/** @import { Storey } from './shapes.js' */

/**
 * A crowd at one time. An agent's `place` is its position in the lists.
 * @typedef {Record<'x' | 'y' | 'z' | 'radius' | 'state', ArrayLike<number>>} Bodies
 */
/**
 * @typedef {object} Looks
 * @property {(place: number) => string} colour Like #rrggbb.
 * @property {(place: number) => number} heading In radians from x toward z, or NaN.
 * @property {(place: number) => number} opacity
 */
/** Places, in the order of drawing. @typedef {{ covered: number[], open: number[] }} Sight */

// In pixels of radius.
const SMALLEST_BODY = 1.1;
const SMALLEST_WITH_NOSE = 7;
const SMALLEST_TARGET = 8;

const COVERED_OPACITY = 0.35;

/** @param {Bodies} bodies @param {Camera} camera @param {number} place */
export function bodyPixels({ radius }, camera, place) {
  return Math.max(radius[place] * camera.scale, SMALLEST_BODY);
}

/** @param {Pick<Bodies, 'x' | 'z'>} bodies @param {number} place @returns {Point} */
export function positionOf({ x, z }, place) {
  return { x: x[place], z: z[place] };
}

/**
 * Those in view on a storey, parted by whether another floor lies over them.
 * @param {Bodies} bodies @param {Camera} camera @param {Floor} floor @param {Storey} storey
 * @param {number} selected A place that shows on any storey.
 */
export function findInSight(bodies, camera, floor, storey, selected = -1) {
  const { x, y, z, state } = bodies;
  /** @type {Sight} */
  const sight = { covered: [], open: [] };
  for (let place = 0; place < x.length; place++) {
    const isElsewhere = !onStorey(storey, y[place]);
    if (state[place] === REMOVED || (isElsewhere && place !== selected)) continue;
    const reach = bodyPixels(bodies, camera, place);
    const left = camera.left(x[place]);
    const top = camera.top(z[place]);
    if (left < -reach || top < -reach) continue;
    if (left > camera.width + reach || top > camera.height + reach) continue;
    const isCovered = place !== selected && floor.covers(x[place], y[place], z[place], storey);
    (isElsewhere || isCovered ? sight.covered : sight.open).push(place);
  }
  sight.covered.sort((a, b) => y[a] - y[b]);
  return sight;
}

/**
 * @param {Pen} pen @param {Point} centre @param {number} pixels @param {string} colour
 * @param {number} heading
 */
function drawLargeBody(pen, centre, pixels, colour, heading) {
  const reach = pixels / pen.camera.scale;
  const nose = { x: centre.x + reach * Math.cos(heading), z: centre.z + reach * Math.sin(heading) };
  pen.circle(centre, pixels).fill(colour);
  pen.line([centre, nose]).stroke(COLOURS.background, Math.min(pixels / 4, 3));
}

/**
 * @param {Pen} pen @param {Discs} discs @param {Bodies} bodies @param {Looks} looks
 * @param {number[]} places @param {number} mostOpacity
 */
function drawPlaces(pen, discs, bodies, looks, places, mostOpacity) {
  if (places.length === 0) return;
  const { context, camera } = pen;
  const density = devicePixelRatio;
  discs.start(context.canvas);
  for (const place of places) {
    const centre = positionOf(bodies, place);
    const pixels = bodyPixels(bodies, camera, place);
    const opacity = mostOpacity * looks.opacity(place);
    if (pixels < SMALLEST_WITH_NOSE) {
      const [x, y] = [camera.left(centre.x) * density, camera.top(centre.z) * density];
      discs.add(x, y, pixels * density, looks.colour(place), opacity);
    } else {
      context.globalAlpha = opacity;
      drawLargeBody(pen, centre, pixels, looks.colour(place), looks.heading(place));
    }
  }
  context.globalAlpha = 1;
  discs.finish(context);
}

/**
 * @param {Pen} pen @param {Discs} discs @param {Bodies} bodies @param {Looks} looks
 * @param {Sight} sight
 */
export function drawAgents(pen, discs, bodies, looks, { covered, open }) {
  drawPlaces(pen, discs, bodies, looks, covered, COVERED_OPACITY);
  drawPlaces(pen, discs, bodies, looks, open, 1);
}

/**
 * The place of the agent at a point, or -1. One in the open comes before one that is covered.
 * @param {Bodies} bodies @param {Camera} camera @param {Sight} sight @param {Point} point
 */
export function agentAt(bodies, camera, { covered, open }, point) {
  for (const places of [open, covered]) {
    let found = -1;
    let nearest = Infinity;
    for (const place of places) {
      const pixels = bodyPixels(bodies, camera, place);
      const distance =
        Math.hypot(bodies.x[place] - point.x, bodies.z[place] - point.z) * camera.scale;
      if (distance > Math.max(pixels, SMALLEST_TARGET) || distance / pixels >= nearest) continue;
      found = place;
      nearest = distance / pixels;
    }
    if (found >= 0) return found;
  }
  return -1;
}

/** @param {Pen} pen @param {Bodies} bodies @param {number} place */
export function markCulprit(pen, bodies, place) {
  const pixels = bodyPixels(bodies, pen.camera, place) + 3;
  pen.circle(positionOf(bodies, place), pixels).stroke(COLOURS.culprit, 3);
}
