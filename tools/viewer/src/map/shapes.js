// The mesh's polygons, and the storeys that they fall into.
/** @import { Box, Point } from './camera.js' */

/** @typedef {{ x: number, y: number, z: number, isWall: boolean }} Corner */
/** @typedef {ReturnType<typeof toShape>} Shape */
/** Heights from `low` up to `high`. @typedef {{ low: number, high: number, y: number }} Storey */

/** @type {Storey} */
export const ALL_STOREYS = { low: -Infinity, high: Infinity, y: 0 };
const BINS_IN_AGENT_HEIGHT = 4;
/** A height with less floor than this share of the largest storey's is a ramp or a ledge. */
const SMALLEST_STOREY = 0.02;
const MOST_STOREYS = 100;
const ROUNDING = 1e-9;

/** @param {Corner[]} corners */
export function toShape(corners) {
  const [xs, ys, zs] = /** @type {const} */ (['x', 'y', 'z']).map((axis) =>
    corners.map((corner) => corner[axis]),
  );
  const twiceArea = corners.reduce((sum, { x, z }, i) => {
    const next = corners[(i + 1) % corners.length];
    return sum + x * next.z - next.x * z;
  }, 0);
  return {
    corners,
    left: Math.min(...xs),
    right: Math.max(...xs),
    top: Math.min(...zs),
    bottom: Math.max(...zs),
    low: Math.min(...ys),
    high: Math.max(...ys),
    y: ys.reduce((sum, y) => sum + y) / ys.length,
    area: Math.abs(twiceArea) / 2,
  };
}

/**
 * The height of a convex shape at a point, or NaN if the point is outside it.
 * @param {Shape} shape @param {Point} point
 */
export function heightIn({ corners }, { x, z }) {
  const [a] = corners;
  for (let i = 2; i < corners.length; i++) {
    const [b, c] = [corners[i - 1], corners[i]];
    const whole = (b.x - a.x) * (c.z - a.z) - (c.x - a.x) * (b.z - a.z);
    const ofB = ((x - a.x) * (c.z - a.z) - (c.x - a.x) * (z - a.z)) / whole;
    const ofC = ((b.x - a.x) * (z - a.z) - (x - a.x) * (b.z - a.z)) / whole;
    if (Math.min(ofB, ofC, 1 - ofB - ofC) >= -ROUNDING) {
      return a.y + ofB * (b.y - a.y) + ofC * (c.y - a.y);
    }
  }
  return NaN;
}

/** @param {Box[]} boxes @returns {Box} */
export function boundsOf(boxes) {
  return boxes.reduce(
    (a, b) => ({
      left: Math.min(a.left, b.left),
      right: Math.max(a.right, b.right),
      top: Math.min(a.top, b.top),
      bottom: Math.max(a.bottom, b.bottom),
    }),
    boxes[0] ?? { left: 0, top: 0, right: 1, bottom: 1 },
  );
}

/**
 * A storey is a height with much floor, and with no larger storey within an agent's height.
 * @param {Shape[]} shapes @param {number} agentHeight @returns {Storey[]} From the lowest up.
 */
export function findStoreys(shapes, agentHeight) {
  /** @type {Map<number, { area: number, moment: number }>} */
  const bins = new Map();
  for (const { y, area } of shapes.filter((shape) => shape.area > 0)) {
    const key = Math.round((y / agentHeight) * BINS_IN_AGENT_HEIGHT);
    const bin = bins.get(key) ?? { area: 0, moment: 0 };
    bins.set(key, { area: bin.area + area, moment: bin.moment + area * y });
  }
  const bySize = [...bins.values()].sort((a, b) => b.area - a.area);
  /** @type {number[]} */
  const heights = [];
  for (const { area, moment } of bySize) {
    if (area < SMALLEST_STOREY * bySize[0].area || heights.length === MOST_STOREYS) break;
    const y = moment / area;
    if (heights.every((other) => Math.abs(other - y) >= agentHeight)) heights.push(y);
  }
  return heights
    .sort((a, b) => a - b)
    .map((y, i) => ({
      y,
      low: (y + (heights[i - 1] ?? -Infinity)) / 2,
      high: (y + (heights[i + 1] ?? Infinity)) / 2,
    }));
}

/** Whether a span of heights reaches into it. @param {Storey} storey @param {number} low */
export function onStorey(storey, low, high = low) {
  return high >= storey.low && low < storey.high;
}
