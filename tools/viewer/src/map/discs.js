// Paints small discs pixel by pixel. Without a graphics card, a canvas is too slow for thousands.
import { make } from './dom.js';

/** Red, green and blue from the lowest byte up, as `ImageData` has them. @param {string} colour */
function packColour(colour) {
  const rgb = parseInt(colour.slice(1), 16);
  return (rgb >> 16) | (rgb & 0xff00) | ((rgb & 0xff) << 16);
}

export class Discs {
  #canvas = make('canvas', '');
  #image = new ImageData(1, 1);
  #words = new Uint32Array(1);
  /** The rows that have been painted on. */
  #first = Infinity;
  #end = 0;

  /** Starts a picture of this canvas's size. @param {HTMLCanvasElement} canvas */
  start({ width, height }) {
    if (width !== this.#image.width || height !== this.#image.height) {
      this.#image = new ImageData(width, height);
      this.#words = new Uint32Array(this.#image.data.buffer);
      Object.assign(this.#canvas, { width, height });
    }
    this.#words.fill(0, this.#first * width, this.#end * width);
    this.#first = Infinity;
    this.#end = 0;
  }

  /**
   * In pixels of the screen.
   * @param {number} x @param {number} y @param {number} radius
   * @param {string} colour Like #rrggbb. @param {number} opacity
   */
  add(x, y, radius, colour, opacity) {
    const { width, height } = this.#image;
    const words = this.#words;
    const packed = packColour(colour);
    const left = Math.max(Math.floor(x - radius), 0);
    const right = Math.min(Math.ceil(x + radius), width);
    const top = Math.max(Math.floor(y - radius), 0);
    const bottom = Math.min(Math.ceil(y + radius), height);
    this.#first = Math.min(this.#first, top);
    this.#end = Math.max(this.#end, bottom);
    for (let row = top; row < bottom; row++) {
      for (let column = left; column < right; column++) {
        const distance = Math.sqrt((column + 0.5 - x) ** 2 + (row + 0.5 - y) ** 2);
        const alpha = (255 * opacity * Math.min(radius + 0.5 - distance, 1)) | 0;
        const at = row * width + column;
        if (alpha >= words[at] >>> 24) words[at] = packed | (alpha << 24);
      }
    }
  }

  /** @param {CanvasRenderingContext2D} context */
  finish(context) {
    const [top, width, height] = [this.#first, this.#image.width, this.#end - this.#first];
    if (height <= 0) return;
    this.#canvas.getContext('2d')?.putImageData(this.#image, 0, 0, 0, top, width, height);
    context.save();
    context.resetTransform();
    context.drawImage(this.#canvas, 0, top, width, height, 0, top, width, height);
    context.restore();
  }
}
