// Draws points of the level on a canvas, with widths in pixels.
/** @import { Camera, Point } from './camera.js' */

export const TURN = 2 * Math.PI;
const ARROW_HEAD = 8;
const ARROW_HEAD_ANGLE = 0.45;

/** Each shape adds to one path, until `fill` or `stroke` paints that and starts the next. */
export class Pen {
  #started = false;

  /** @param {CanvasRenderingContext2D} context @param {Camera} camera */
  constructor(context, camera) {
    this.context = context;
    this.camera = camera;
    context.lineJoin = 'round';
    context.beginPath();
  }

  /** @param {Point[]} points */
  line(points) {
    const { context, camera } = this;
    this.#started = true;
    points.forEach(({ x, z }, i) =>
      context[i ? 'lineTo' : 'moveTo'](camera.left(x), camera.top(z)),
    );
    return this;
  }

  /** @param {Point[]} corners */
  outline(corners) {
    return this.line([...corners, ...corners.slice(0, 1)]);
  }

  /** @param {Point} centre @param {number} pixels */
  circle({ x, z }, pixels) {
    const left = this.camera.left(x);
    const top = this.camera.top(z);
    // A path that is one bare arc is painted faster.
    if (this.#started) this.context.moveTo(left + pixels, top);
    this.#started = true;
    this.context.arc(left, top, pixels, 0, TURN);
    return this;
  }

  /** @param {Point} from @param {Point} to */
  arrow(from, to) {
    const length = Math.hypot(to.x - from.x, to.z - from.z);
    const head = Math.min(ARROW_HEAD / this.camera.scale, length / 2);
    const heading = Math.atan2(to.z - from.z, to.x - from.x);
    const [left, right] = [heading - ARROW_HEAD_ANGLE, heading + ARROW_HEAD_ANGLE].map((angle) => ({
      x: to.x - head * Math.cos(angle),
      z: to.z - head * Math.sin(angle),
    }));
    return this.line([from, to]).line([left, to, right]);
  }

  /** @param {string} colour @param {string} [rim] */
  fill(colour, rim) {
    this.context.fillStyle = colour;
    this.context.fill();
    if (rim) this.stroke(rim, 1);
    this.#restart();
  }

  /** @param {string} colour @param {number} width @param {number[]} dashes */
  stroke(colour, width, dashes = []) {
    const { context } = this;
    context.strokeStyle = colour;
    context.lineWidth = width;
    context.setLineDash(dashes);
    context.stroke();
    this.#restart();
  }

  #restart() {
    this.context.beginPath();
    this.#started = false;
  }
}
