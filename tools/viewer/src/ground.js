// The part of a map that seldom changes: the floor, its heat map and its links.
import { COLOURS } from './colours.js';
import { Change, freshContext, make } from './dom.js';
import { drawLinks, drawWalls, fillShapes, shadeShapes } from './draw_world.js';
import { ALL_STOREYS, onStorey } from './floor.js';
import { Pen } from './pen.js';
/** @import { Shape } from './floor.js' */
/** @import { HeatMap } from './heat.js' */
/** @import { Session } from './session.js' */

/** With more polygons in sight, a moving camera shifts the floor's last picture for a while. */
const MOST_QUICK_SHAPES = 3000;
const MILLISECONDS_OF_PATIENCE_FOR_A_SHAPE = 0.05;

export class Ground {
  #floor = make('canvas', '');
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

  /** @param {HTMLCanvasElement} canvas @param {Session} session @param {number} side */
  constructor(canvas, session, side) {
    this.canvas = canvas;
    this.session = session;
    this.track = session.recording.sides[side].floor;
    this.shapes = session.shapes[side];
    this.shades = shadeShapes(this.shapes, session.recording.agentHeight);
  }

  /** @param {HTMLCanvasElement} canvas */
  #pen(canvas) {
    const { camera } = this.session;
    return new Pen(freshContext(canvas, camera.width, camera.height), camera);
  }

  /** @param {HeatMap | undefined} heat */
  paint(heat) {
    const { camera, storey, showsEdges, time } = this.session;
    const changed = this.#contentChange.in(storey, showsEdges, this.track.indexAt(time));
    const moved = this.#cameraChange.in(...camera.key());
    if (changed || (moved && this.#shapeCount <= MOST_QUICK_SHAPES)) this.#paintFloors();
    else if (moved) this.#paintFloorsLater();
    const cells = [heat?.frame.value, heat?.frame.column, heat?.frame.row, heat?.size];
    if (this.#pictureChange.in(this.#corners, ...camera.key(), ...cells)) this.#compose(heat);
  }

  #paintFloorsLater() {
    if (this.#waits) return;
    this.#waits = true;
    setTimeout(() => {
      this.#waits = false;
      this.#paintFloors();
      this.session.redraw();
    }, this.#shapeCount * MILLISECONDS_OF_PATIENCE_FOR_A_SHAPE);
  }

  #paintFloors() {
    const { camera, storey, showsEdges, time } = this.session;
    const { present } = this.track.at(time);
    const chosen = (/** @type {Shape} */ { low, high }) => onStorey(storey, low, high);
    const pen = this.#pen(this.#floor);
    const otherPen = storey === ALL_STOREYS ? null : this.#pen(this.#otherFloors);
    this.#corners = [camera.pointAt(0, 0), camera.pointAt(camera.width, camera.height)];
    this.#shapeCount = 0;
    for (const { colour, indices } of this.shades) {
      const inSight = indices
        .filter((index) => present[index] && camera.sees(this.shapes[index]))
        .map((index) => this.shapes[index]);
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

  /** @param {HeatMap | undefined} heat */
  #compose(heat) {
    const { camera, storey, time } = this.session;
    const pen = this.#pen(this.canvas);
    const [left, right] = this.#corners.map(({ x }) => camera.left(x));
    const [top, bottom] = this.#corners.map(({ z }) => camera.top(z));
    pen.context.drawImage(this.#floor, left, top, right - left, bottom - top);
    heat?.draw(pen);
    drawLinks(pen, this.track.at(time), storey);
    if (storey === ALL_STOREYS) return;
    pen.context.globalCompositeOperation = 'destination-over';
    pen.context.drawImage(this.#otherFloors, left, top, right - left, bottom - top);
    pen.context.globalCompositeOperation = 'source-over';
  }
}
