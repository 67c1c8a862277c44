// The part of the level that a page shows. X runs to the right and z downward.
import { clamp } from './dom.js';

/** @typedef {{ x: number, z: number }} Point */
/** @typedef {{ left: number, top: number, right: number, bottom: number }} Box */

const FIT_MARGIN = 28;
const SMALLEST_SHARE_OF_FIT = 0.1;

export class Camera {
  /** @param {Box} bounds @param {number} largestScale In pixels for a unit of length. */
  constructor(bounds, largestScale) {
    this.bounds = bounds;
    this.largestScale = largestScale;
    this.width = 1;
    this.height = 1;
    /** @type {Point} */
    this.centre = { x: 0, z: 0 };
    this.scale = 1;
    /** It keeps the whole level in sight until the user moves it. */
    this.fitted = true;
  }

  /** @param {number} width @param {number} height */
  resize(width, height) {
    this.width = width;
    this.height = height;
    if (this.fitted) this.fit();
  }

  fittingScale() {
    const { left, top, right, bottom } = this.bounds;
    const room = (/** @type {number} */ side) => Math.max(side - 2 * FIT_MARGIN, side / 2, 1);
    return Math.min(
      room(this.width) / (right - left),
      room(this.height) / (bottom - top),
      this.largestScale,
    );
  }

  fit() {
    const { left, top, right, bottom } = this.bounds;
    this.centre = { x: (left + right) / 2, z: (top + bottom) / 2 };
    this.scale = this.fittingScale();
    this.fitted = true;
  }

  /** @param {Point} point */
  lookAt(point) {
    this.centre = point;
    this.fitted = false;
  }

  /** Moves the picture by this many pixels. @param {number} right @param {number} down */
  pan(right, down) {
    this.lookAt({ x: this.centre.x - right / this.scale, z: this.centre.z - down / this.scale });
  }

  /** The point under the given pixel stays there. @param {number} factor */
  zoom(factor, left = this.width / 2, top = this.height / 2) {
    const fixed = this.pointAt(left, top);
    const smallest = this.fittingScale() * SMALLEST_SHARE_OF_FIT;
    this.scale = clamp(this.scale * factor, smallest, this.largestScale);
    this.pan(left - this.left(fixed.x), top - this.top(fixed.z));
  }

  /** @param {number} x */
  left(x) {
    return (x - this.centre.x) * this.scale + this.width / 2;
  }

  /** @param {number} z */
  top(z) {
    return (z - this.centre.z) * this.scale + this.height / 2;
  }

  /** @param {number} left @param {number} top @returns {Point} */
  pointAt(left, top) {
    return {
      x: this.centre.x + (left - this.width / 2) / this.scale,
      z: this.centre.z + (top - this.height / 2) / this.scale,
    };
  }

  /** @param {Box} box */
  sees(box) {
    return (
      this.left(box.right) >= 0 &&
      this.left(box.left) <= this.width &&
      this.top(box.bottom) >= 0 &&
      this.top(box.top) <= this.height
    );
  }

  /** Everything that a drawing depends on. */
  key() {
    return [this.centre.x, this.centre.z, this.scale, this.width, this.height, devicePixelRatio];
  }
}
