// Doors and obstacles: their shapes, their names, and which one is under the pointer.
import { COLOURS } from './colours.js';
import { fillShapes } from './draw_floor.js';
import { TURN } from './pen.js';
import { boundsOf, heightIn, onStorey, toShape } from './shapes.js';
/** @import { Box, Point } from './camera.js' */
/** @import { Place } from './floor.js' */
/** @import { Pen } from './pen.js' */
/** @import { Shape, Storey } from './shapes.js' */

/**
 * @typedef {object} Barrier
 * @property {'open door' | 'closed door' | 'obstacle'} kind
 * @property {string} name
 * @property {Shape[]} shapes
 */
/**
 * @typedef {{ base: Place, height: number, radius?: number, halfX?: number, halfZ?: number,
 *   yaw?: number }} Volume
 */

const CORNERS_OF_A_CYLINDER = 32;
const LABEL_HEIGHT = 16;
const LABEL_PADDING = 4;
const LONGEST_LABEL = 24;
/** More would hide the map. The rest show under the pointer, or when zoomed in. */
const MOST_LABELS = 60;

/** @param {Volume} volume */
export function volumeShape({ base, height, radius = 0, halfX = 0, halfZ = 0, yaw = 0 }) {
  const box = [
    [-halfX, -halfZ],
    [halfX, -halfZ],
    [halfX, halfZ],
    [-halfX, halfZ],
  ];
  const outline =
    halfX > 0 || halfZ > 0
      ? box
      : Array.from({ length: CORNERS_OF_A_CYLINDER }, (_, i) => {
          const angle = (i / CORNERS_OF_A_CYLINDER) * TURN;
          return [radius * Math.cos(angle), radius * Math.sin(angle)];
        });
  const [cosine, sine] = [Math.cos(yaw), Math.sin(yaw)];
  const corners = outline.map(([x, z]) => ({
    x: base.x + x * cosine + z * sine,
    y: base.y,
    z: base.z + z * cosine - x * sine,
    isWall: false,
  }));
  return { ...toShape(corners), high: base.y + height / 2 };
}

/** @param {Barrier} barrier @param {Storey} storey */
function shapesOn({ shapes }, storey) {
  return shapes.filter(({ low, high }) => onStorey(storey, low, high));
}

/** Leaves out the edges that two of the shapes share. @param {Pen} pen @param {Shape[]} shapes */
function traceRim(pen, shapes) {
  if (shapes.length === 1) return pen.outline(shapes[0].corners);
  /** @type {Map<string, Point[]>} */
  const edges = new Map();
  for (const { corners } of shapes) {
    corners.forEach((from, i) => {
      const to = corners[(i + 1) % corners.length];
      if (!edges.delete([to.x, to.z, from.x, from.z].join()))
        edges.set([from.x, from.z, to.x, to.z].join(), [from, to]);
    });
  }
  edges.forEach((edge) => pen.line(edge));
  return pen;
}

/** @param {Pen} pen @param {Barrier[]} barriers @param {Storey} storey */
export function drawBarriers(pen, barriers, storey) {
  for (const barrier of barriers) {
    const shapes = shapesOn(barrier, storey).filter((shape) => pen.camera.sees(shape));
    if (shapes.length === 0) continue;
    if (barrier.kind === 'open door') {
      traceRim(pen, shapes).stroke(COLOURS.openDoor, 1, [3, 3]);
      continue;
    }
    fillShapes(pen, shapes, barrier.kind === 'obstacle' ? COLOURS.obstacle : COLOURS.closedDoor);
    traceRim(pen, shapes).stroke(COLOURS.rim, 1);
  }
}

/** @param {Box} a @param {Box} b */
function overlap(a, b) {
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

/**
 * Writes each name above its barrier, unless another is there. The culprit comes first.
 * @param {Pen} pen @param {Barrier[]} barriers @param {Storey} storey @param {Barrier} [culprit]
 */
export function labelBarriers(pen, barriers, storey, culprit) {
  const { context, camera } = pen;
  if (culprit) traceRim(pen, culprit.shapes).stroke(COLOURS.culprit, 3);
  context.font = '11px system-ui, sans-serif';
  context.textBaseline = 'middle';
  /** @type {Box[]} */
  const taken = [];
  for (const barrier of culprit ? [culprit, ...barriers] : barriers) {
    if (taken.length === MOST_LABELS) break;
    const shapes = barrier === culprit ? barrier.shapes : shapesOn(barrier, storey);
    const bounds = boundsOf(shapes);
    if (!barrier.name || shapes.length === 0 || !camera.sees(bounds)) continue;
    const letters = [...barrier.name];
    const text =
      letters.slice(0, LONGEST_LABEL).join('') + (letters[LONGEST_LABEL] ? '\u2026' : '');
    const width = context.measureText(text).width + 2 * LABEL_PADDING;
    const left = camera.left((bounds.left + bounds.right) / 2) - width / 2;
    const top = Math.max(camera.top(bounds.top) - LABEL_PADDING - LABEL_HEIGHT, 0);
    const box = { left, top, right: left + width, bottom: top + LABEL_HEIGHT };
    if (taken.some((other) => overlap(box, other))) continue;
    taken.push(box);
    context.fillStyle = COLOURS.label;
    context.fillRect(left, top, width, LABEL_HEIGHT);
    context.fillStyle = barrier === culprit ? COLOURS.culprit : COLOURS.text;
    context.fillText(text, left + LABEL_PADDING, top + LABEL_HEIGHT / 2 + 1);
  }
}

/**
 * The one that is drawn on top.
 * @template {Barrier} T @param {T[]} barriers @param {Point} point @param {Storey} storey
 */
export function barrierAt(barriers, point, storey) {
  const holdsPoint = (/** @type {Shape} */ shape) => !Number.isNaN(heightIn(shape, point));
  return barriers.filter((barrier) => shapesOn(barrier, storey).some(holdsPoint)).at(-1);
}
