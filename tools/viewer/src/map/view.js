// A map on the page: the ground on one canvas, the crowd on another, a scale, and a tip that says
// what the pointer is on.
import { Change, freshContext, make, roundStep } from './dom.js';
import { Discs } from './discs.js';
import { Ground } from './ground.js';
import { decimal } from './numbers.js';
import { Pen } from './pen.js';
/** @import { Point } from './camera.js' */
/** @import { Floor } from './floor.js' */
/** @import { Pixel } from './gestures.js' */
/** @import { Viewpoint } from './ground.js' */
/** @import { Heat } from './heat.js' */

const LONGEST_SCALE_BAR = 120;
const TIP_OFFSET = 16;

/** After the pointer, or before it at the edge. @param {number} at @param {number} size */
function besidePointer(at, size, /** @type {number} */ room) {
  const after = at + TIP_OFFSET;
  return `${after + size > room ? Math.max(0, at - TIP_OFFSET - size) : after}px`;
}

/** A line of the tip. @param {string} className @param {string} name @param {string} rest */
export function tipLine(className, name, rest) {
  return make('div', className, make('b', '', name), ` ${rest}`);
}

/** With three digits for a value at the cap. @param {Heat} heat @param {number} value */
export function valueInWords({ cap }, value) {
  return decimal(value, Math.max(0, 3 - Math.floor(Math.log10(cap))));
}

export class View {
  /** @type {Pixel | null} */
  pointer = null;
  discs = new Discs();
  #crowd = make('canvas', 'crowd');
  #scale = make('div', 'scale');
  #tip = make('div', 'tip');
  #scaleChange = new Change();

  /** @param {Viewpoint} viewpoint @param {Floor} floor @param {number} unit In the level's unit. */
  constructor(viewpoint, floor, unit) {
    this.camera = viewpoint.camera;
    this.unit = unit;
    this.ground = new Ground(make('canvas', 'ground'), viewpoint, floor);
    this.root = make('section', 'view', this.ground.canvas, this.#crowd, this.#scale, this.#tip);
  }

  /** Returns a pen for what goes on the ground. @param {Heat | undefined} heat */
  startPicture(heat) {
    const { camera } = this;
    this.ground.paint(heat);
    if (this.#scaleChange.in(camera.scale)) {
      const pixelsInUnit = camera.scale / this.unit;
      const length = roundStep(LONGEST_SCALE_BAR / pixelsInUnit);
      this.#scale.textContent = decimal(length, 6);
      this.#scale.style.width = `${length * pixelsInUnit}px`;
    }
    return new Pen(freshContext(this.#crowd, camera.width, camera.height), camera);
  }

  /** @param {(point: Point) => HTMLElement[]} describe */
  showTip(describe) {
    const { camera, pointer } = this;
    const lines = pointer ? describe(camera.pointAt(pointer.left, pointer.top)) : [];
    const tip = this.#tip;
    tip.hidden = lines.length === 0;
    if (!pointer || tip.hidden) return;
    tip.replaceChildren(...lines);
    tip.style.translate = [
      besidePointer(pointer.left, tip.offsetWidth, camera.width),
      besidePointer(pointer.top, tip.offsetHeight, camera.height),
    ].join(' ');
  }
}
