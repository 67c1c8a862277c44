// A level's floor, and what lies over what.
import { clamp } from './dom.js';
import { boundsOf, heightIn, onStorey } from './shapes.js';
/** @import { Point } from './camera.js' */
/** @import { Corner, Shape, Storey } from './shapes.js' */

/** @typedef {Omit<Corner, 'isWall'>} Place */
/** @typedef {{ start: Place, end: Place, bothWays: boolean }} Link */

/** Two heights that differ by more than this many agent heights are on different floors. */
const HEADROOM = 0.75;
const MOST_CELLS_ACROSS = 256;

export class Floor {
  /** Whether each shape is there. Null means all. @type {ArrayLike<number> | null} */
  present = null;
  /** @type {Link[]} */
  links = [];
  /** The shapes whose boxes reach into each cell of a grid. */
  #cells;
  #tops;
  #across;

  /** @param {Shape[]} shapes @param {number} agentHeight */
  constructor(shapes, agentHeight) {
    this.shapes = shapes;
    this.agentHeight = agentHeight;
    this.headroom = HEADROOM * agentHeight;
    this.bounds = boundsOf(shapes);
    this.#across = clamp(Math.ceil(Math.sqrt(shapes.length)), 1, MOST_CELLS_ACROSS);
    this.#cells = Array.from({ length: this.#across ** 2 }, () => /** @type {number[]} */ ([]));
    this.#tops = new Float64Array(this.#cells.length).fill(-Infinity);
    shapes.forEach(({ left, top, right, bottom, high }, index) => {
      for (let row = this.#row(top); row <= this.#row(bottom); row++) {
        for (let column = this.#column(left); column <= this.#column(right); column++) {
          const cell = row * this.#across + column;
          this.#cells[cell].push(index);
          this.#tops[cell] = Math.max(this.#tops[cell], high);
        }
      }
    });
  }

  /** @param {number} x */
  #column(x) {
    return this.#stepAt((x - this.bounds.left) / (this.bounds.right - this.bounds.left));
  }

  /** @param {number} z */
  #row(z) {
    return this.#stepAt((z - this.bounds.top) / (this.bounds.bottom - this.bounds.top));
  }

  /** @param {number} share */
  #stepAt(share) {
    return clamp(Math.floor(share * this.#across) || 0, 0, this.#across - 1);
  }

  /** @param {number} index Of a shape. */
  has(index) {
    return !this.present || this.present[index] === 1;
  }

  /** The shapes that hold a point, from the highest down. @param {Point} point */
  stackAt(point) {
    return this.#cells[this.#row(point.z) * this.#across + this.#column(point.x)]
      .map((index) => ({ index, y: heightIn(this.shapes[index], point) }))
      .filter(({ index, y }) => this.has(index) && !Number.isNaN(y))
      .sort((a, b) => b.y - a.y);
  }

  /** The floor that shows at a point, if any. @param {Point} point @param {Storey} storey */
  topAt(point, storey) {
    return this.stackAt(point).find(({ index }) => this.shows(index, storey));
  }

  /** @param {number} index Of a shape. @param {Storey} storey */
  shows(index, storey) {
    return onStorey(storey, this.shapes[index].low, this.shapes[index].high);
  }

  /**
   * Whether a floor that shows lies over a place.
   * @param {number} x @param {number} y @param {number} z @param {Storey} storey
   */
  covers(x, y, z, storey) {
    const cell = this.#row(z) * this.#across + this.#column(x);
    if (this.#tops[cell] - y <= this.headroom) return false;
    const [top, ...lower] = this.stackAt({ x, z }).filter(({ index }) => this.shows(index, storey));
    if (!top || top.y - y <= this.headroom) return false;
    // On hills the ground may sag far below its own polygon, but not below all of its corners.
    if (this.shapes[top.index].low - y > this.headroom) return true;
    return lower.some((other) => top.y - other.y > this.headroom);
  }
}
