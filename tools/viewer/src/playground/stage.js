// The map of a world: what it draws, and what the user is doing on it.
import { reasonNames } from 'throng';
import { barrierAt, drawBarriers, labelBarriers, volumeShape } from '../map/barriers.js';
import { Camera } from '../map/camera.js';
import { COLOURS, groupColour } from '../map/colours.js';
import { make } from '../map/dom.js';
import {
  agentAt,
  bodyPixels,
  drawAgents,
  findInSight,
  markCulprit,
  positionOf,
} from '../map/draw_agents.js';
import { followGestures } from '../map/gestures.js';
import { decimal } from '../map/numbers.js';
import { ALL_STOREYS, boundsOf } from '../map/shapes.js';
import { MOVED_BY_HOST, NO_REASON, reasonOf, stateOf } from '../map/states.js';
import { View, tipLine } from '../map/view.js';
import { PLAYER } from './orders.js';
import { TOOLS, sendSelected } from './tools.js';
/** @import { Vec3 } from 'throng' */
/** @import { Volume } from '../map/barriers.js' */
/** @import { Box, Point } from '../map/camera.js' */
/** @import { Bodies, Looks } from '../map/draw_agents.js' */
/** @import { Pixel } from '../map/gestures.js' */
/** @import { Pen } from '../map/pen.js' */
/** @import { Unit } from './troop.js' */
/** @import { World } from './world.js' */

const MOST_PIXELS_IN_RADIUS = 60;
const SELECTED_COLOUR = '#6edc8c';
/** Pixels of radius. In a large crowd its ring is how the player is found. */
const SMALLEST_PLAYER_RING = 8;

export class Stage {
  storey = ALL_STOREYS;
  showsEdges = false;
  /** @type {Set<Unit>} */
  selection = new Set();
  /** @type {Vec3 | null} */
  sentTo = null;
  /** The box that is being dragged. @type {Box | null} */
  box = null;
  /** The obstacle that is being drawn. @type {Volume | null} */
  sketch = null;
  /** @type {Bodies} */
  #bodies = { x: [], y: [], z: [], radius: [], state: [] };

  /** @param {World} world @param {{ redraw(): void, say(message: string): void }} page */
  constructor(world, { redraw, say }) {
    this.world = world;
    this.redraw = redraw;
    this.say = say;
    this.tool = world.scene.tool;
    this.camera = new Camera(world.scene.stage, MOST_PIXELS_IN_RADIUS / world.level.radius);
    this.view = new View(this, world.level.floor, 1);
    const pointAt = (/** @type {Pixel} */ { left, top }) => this.camera.pointAt(left, top);
    followGestures(this.view.root, this.camera, {
      changed: redraw,
      hover: (pixel) => (this.view.pointer = pixel),
      click: (pixel, { button }) => button === 2 && sendSelected(this, pointAt(pixel)),
      grab: (pixel, { shiftKey }) => {
        say('');
        const stroke = TOOLS[this.tool].press(this, pointAt(pixel), shiftKey);
        return {
          move: (to) => stroke.move?.(pointAt(to)),
          end: () => {
            stroke.end?.();
            world.settle();
          },
        };
      },
    });
  }

  /** The floor that shows at a point, or else the nearest. @param {Point} point */
  placeAt(point) {
    const { level } = this.world;
    const y = level.floor.topAt(point, this.storey)?.y;
    return level.snap({
      x: point.x,
      y: y ?? (this.storey === ALL_STOREYS ? this.world.scene.player.y : this.storey.y),
      z: point.z,
    });
  }

  /** As it was last drawn. @param {Point} point */
  agentAt(point) {
    return agentAt(this.#bodies, this.camera, this.#sight(), point);
  }

  /** @param {Unit[]} units */
  select(units) {
    this.selection = new Set(units);
    this.sentTo = null;
  }

  /** Unless the user has moved the camera, it keeps a crowd that has grown in view. */
  frameCrowd() {
    const { scene, troop } = this.world;
    const starts = troop.units.map(({ start: { x, z } }) => ({
      left: x,
      right: x,
      top: z,
      bottom: z,
    }));
    this.camera.bounds = boundsOf([scene.stage, ...starts]);
    if (this.camera.fitted) this.camera.fit();
  }

  #sight() {
    return findInSight(this.#bodies, this.camera, this.world.level.floor, this.storey, 0);
  }

  /** @param {number} share Of the way from the last step's start to its end. @returns {Bodies} */
  #bodiesAt(share) {
    const { positions, lastPositions, states, def, playerDef } = this.world.troop;
    const [x, y, z] = [0, 1, 2].map((axis) =>
      new Float32Array(states.length).map((_, i) => {
        const from = lastPositions[3 * i + axis];
        return from + share * (positions[3 * i + axis] - from);
      }),
    );
    const radius = new Float32Array(states.length).fill(def.radius).fill(playerDef.radius, 0, 1);
    return { x, y, z, radius, state: new Int32Array(states).fill(MOVED_BY_HOST, 0, 1) };
  }

  /** @returns {Looks} */
  #looks() {
    const { units, facings } = this.world.troop;
    return {
      colour: (place) => {
        if (place === 0) return COLOURS.selected;
        return this.selection.has(units[place]) ? SELECTED_COLOUR : groupColour(units[place].team);
      },
      heading: (place) => Math.atan2(facings[3 * place + 2], facings[3 * place]),
      opacity: () => 1,
    };
  }

  /**
   * Why the agent under the pointer does not get on, and who or what is to blame.
   * @param {number} place
   */
  #causeOf(place) {
    const { crowd, troop, props } = this.world;
    const { reason, agent, door, obstacle } = crowd.agent(troop.units[place].id).cause;
    const barrier =
      props.doors.find(({ id }) => id === door) ??
      props.obstacles.find(({ id }) => id === obstacle);
    const other = agent ? troop.units.findIndex(({ id }) => id === agent) : -1;
    const number = reasonNames.indexOf(reason);
    const words = number === NO_REASON ? '' : reasonOf(number).why(barrier?.name ?? nameOf(other));
    return { words, barrier, other };
  }

  /** @param {number} share Of the way from the last step's start to its end. */
  paint(share) {
    const { view, camera, storey } = this;
    const { fire, props } = this.world;
    const bodies = (this.#bodies = this.#bodiesAt(share));
    const sight = this.#sight();
    const barriers = props.all();
    const pen = view.startPicture(fire.heat());
    drawBarriers(pen, barriers, storey);
    drawAgents(pen, view.discs, bodies, this.#looks(), sight);
    const ring = Math.max(bodyPixels(bodies, camera, 0) + 3, SMALLEST_PLAYER_RING);
    pen.circle(positionOf(bodies, 0), ring).stroke(COLOURS.selected, 2);
    this.#drawStroke(pen);

    const { pointer } = view;
    const place = pointer
      ? agentAt(bodies, camera, sight, camera.pointAt(pointer.left, pointer.top))
      : -1;
    const cause = place > 0 ? this.#causeOf(place) : null;
    if (cause && cause.other >= 0) markCulprit(pen, bodies, cause.other);
    labelBarriers(pen, barriers, storey, cause?.barrier);
    view.showTip((point) => {
      const barrier = barrierAt(barriers, point, storey);
      return [
        ...(place >= 0 ? [tipLine('agent', nameOf(place), stateOf(bodies.state[place]).name)] : []),
        ...(cause?.words ? [make('div', 'cause', cause.words)] : []),
        ...(barrier ? [tipLine('barrier', barrier.name, barrier.kind)] : []),
        make('div', 'place', `x ${decimal(point.x)}, z ${decimal(point.z)}`),
      ];
    });
  }

  /** @param {Pen} pen */
  #drawStroke(pen) {
    if (this.sentTo) pen.circle(this.sentTo, 7).stroke(SELECTED_COLOUR, 2, [3, 3]);
    if (this.sketch) pen.outline(volumeShape(this.sketch).corners).stroke(COLOURS.rim, 2, [4, 3]);
    if (!this.box) return;
    const { left, top, right, bottom } = this.box;
    const corners = [
      [left, top],
      [right, top],
      [right, bottom],
      [left, bottom],
    ];
    pen.outline(corners.map(([x, z]) => ({ x, z }))).fill(`${SELECTED_COLOUR}22`, SELECTED_COLOUR);
  }
}

/** As in a saved scene. Empty for -1. @param {number} place */
function nameOf(place) {
  if (place === 0) return PLAYER;
  return place < 0 ? '' : `agent ${place}`;
}
