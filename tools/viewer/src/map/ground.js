// The part of a map that seldom changes: the floor, its heat map and its links.
import { COLOURS } from './colours.js';
import { Change, freshContext, make } from './dom.js';
import { drawLinks, drawWalls, fillShapes, shadeShapes } from './draw_floor.js';
import { drawHeat } from './heat.js';
import { Pen } from './pen.js';
import { ALL_STOREYS, onStorey } from './shapes.js';
/** @import { Camera } from './camera.js' */
/** @import { Floor } from './floor.js' */
/** @import { Heat } from './heat.js' */
/** @import { Shape, Storey } from './shapes.js' */

/**
 * How a page looks at its level.
 * @typedef {{ camera: Camera, storey: Storey, showsEdges: boolean, redraw(): void }} Viewpoint
 */

/** With more polygons in sight, a moving camera shifts the floor's last picture for a while. */
const MOST_QUICK_SHAPES = 3000;
const MILLISECONDS_OF_PATIENCE_FOR_A_SHAPE = 0.05;

export class Ground {
  #chosenFloor = make('canvas', '');
  #otherFloors = make('canvas', '');
  /** What those two pictures show. */
  #corners = [
    { x: 0, z: 0 },
    { x: 0, z: 0 },
  ];
  #shapeCount = 0;
  #waits = false;
  #contentChange = new Change();
  #cameraChange = new Change();
  #pictureChange = new Change();

  /** @param {HTMLCanvasElement} canvas @param {Viewpoint} viewpoint @param {Floor} floor */
  constructor(canvas, viewpoint, floor) {
    this.canvas = canvas;
    this.viewpoint = viewpoint;
    this.floor = floor;
    this.shades = shadeShapes(floor.shapes, floor.agentHeight);
  }

  /** @param {HTMLCanvasElement} canvas */
  #pen(canvas) {
    const { camera } = this.viewpoint;
    return new Pen(freshContext(canvas, camera.width, camera.height), camera);
  }

  /** @param {Heat | undefined} heat */
  paint(heat) {
    const { camera, storey, showsEdges } = this.viewpoint;
    const changed = this.#contentChange.in(
      storey,
      showsEdges,
      this.floor.present,
      this.floor.links,
    );
    const moved = this.#cameraChange.in(...camera.key());
    if (changed || (moved && this.#shapeCount <= MOST_QUICK_SHAPES)) this.#paintFloors();
    else if (moved) this.#paintFloorsLater();
    const cells = [heat?.cells.value, heat?.cells.column, heat?.cells.row, heat?.size];
    if (this.#pictureChange.in(this.#corners, ...camera.key(), ...cells)) this.#compose(heat);
  }

  #paintFloorsLater() {
    if (this.#waits) return;
    this.#waits = true;
    setTimeout(() => {
      this.#waits = false;
      this.#paintFloors();
      this.viewpoint.redraw();
    }, this.#shapeCount * MILLISECONDS_OF_PATIENCE_FOR_A_SHAPE);
  }

  #paintFloors() {
    const { camera, storey, showsEdges } = this.viewpoint;
    const { floor } = this;
    const chosen = (/** @type {Shape} */ { low, high }) => onStorey(storey, low, high);
    const pen = this.#pen(this.#chosenFloor);
    const otherPen = storey === ALL_STOREYS ? null : this.#pen(this.#otherFloors);
    this.#corners = [camera.pointAt(0, 0), camera.pointAt(camera.width, camera.height)];
    this.#shapeCount = 0;
    for (const { colour, indices } of this.shades) {
      const inSight = indices
        .filter((index) => floor.has(index) && camera.sees(floor.shapes[index]))
        .map((index) => floor.shapes[index]);
      this.#shapeCount += inSight.length;
      fillShapes(pen, inSight.filter(chosen), colour);
      drawWalls(pen, inSight.filter(chosen), showsEdges);
      if (otherPen)
        fillShapes(
          otherPen,
          inSight.filter((shape) => !chosen(shape)),
          COLOURS.otherFloor,
        );
    }
  }

  /** @param {Heat | undefined} heat */
  #compose(heat) {
    const { camera, storey } = this.viewpoint;
    const pen = this.#pen(this.canvas);
    const [left, right] = this.#corners.map(({ x }) => camera.left(x));
    const [top, bottom] = this.#corners.map(({ z }) => camera.top(z));
    pen.context.drawImage(this.#chosenFloor, left, top, right - left, bottom - top);
    if (heat) drawHeat(pen, heat, this.floor, storey);
    drawLinks(pen, this.floor.links, storey);
    if (storey === ALL_STOREYS) return;
    pen.context.globalCompositeOperation = 'destination-over';
    pen.context.drawImage(this.#otherFloors, left, top, right - left, bottom - top);
    pen.context.globalCompositeOperation = 'source-over';
  }
}
