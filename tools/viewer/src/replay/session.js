// What the user has chosen to look at, and the clock. Nothing is drawn unless one of them changes.
import { Camera } from '../map/camera.js';
import { clamp } from '../map/dom.js';
import { ALL_STOREYS, boundsOf, findStoreys, onStorey } from '../map/shapes.js';
import { REMOVED } from '../map/states.js';
import { detailsAt, poseAt, readFigures } from './moment.js';
import { Scenery } from './scenery.js';
/** @import { Storey } from '../map/shapes.js' */
/** @import { Filter } from './filter.js' */
/** @import { Recording } from './recording.js' */

/** One side at the present time. @typedef {ReturnType<Session['look']>} Moment */

/** After a longer pause between two pictures, as in a hidden tab, the clock does not catch up. */
const LONGEST_STRIDE_SECONDS = 0.25;
/** Pixels for one unit of the recording. Nearer than this, its rounding shows. */
const LARGEST_SCALE = 4;

export class Session {
  playing = false;
  speed = 1;
  colourBy = 'group';
  /** An index into each side's layers, or -1. */
  layer = -1;
  storey = ALL_STOREYS;
  marksOverlaps = true;
  showsEdges = false;
  /** The place of the agent that is selected on every side, or -1. */
  selected = -1;
  /** The side whose agent the inspector shows and the camera follows. */
  selectedSide = 0;
  follows = false;
  /** Agents that it does not admit are drawn faintly. @type {Filter | null} */
  filter = null;
  /** @type {((moments: Moment[]) => void)[]} */
  painters = [];
  #pending = false;
  #clock = 0;

  /** @param {Recording} recording */
  constructor(recording) {
    this.recording = recording;
    /** In ticks, and whole while paused. */
    this.time = recording.firstTick;
    this.sceneries = recording.sides.map((side) => new Scenery(recording, side));
    this.figures = recording.sides.map(readFigures);
    this.storeys = findStoreys(this.sceneries[0].floor.shapes, recording.agentHeight);
    this.camera = new Camera(
      boundsOf(this.sceneries.map(({ floor }) => floor.bounds)),
      LARGEST_SCALE,
    );
    this.topSpeed = recording.agents.maxSpeed.reduce((a, b) => Math.max(a, b), 0) || 1;
  }

  /** @param {number} tick */
  seek(tick) {
    this.time = clamp(Math.round(tick), this.recording.firstTick, this.recording.lastTick);
    this.redraw();
  }

  /** To the next or the last tick that any side has kept. @param {1 | -1} direction */
  step(direction) {
    this.play(false);
    const ticks = this.recording.sides.flatMap(
      ({ motion }) =>
        motion.ticks[
          direction > 0 ? motion.indexAt(this.time) + 1 : motion.indexAt(this.time - 1)
        ] ?? [],
    );
    if (ticks.length > 0) this.seek(direction > 0 ? Math.min(...ticks) : Math.max(...ticks));
  }

  /** @param {boolean} playing */
  play(playing) {
    const { firstTick, lastTick } = this.recording;
    this.playing = playing;
    this.#clock = performance.now();
    this.seek(playing && this.time >= lastTick ? firstTick : Math.floor(this.time));
  }

  /** @param {number} place */
  select(place, side = this.selectedSide) {
    this.selected = place;
    this.selectedSide = side;
    this.follows &&= place >= 0;
    this.redraw();
  }

  /** Selects an agent, and brings it into view. @param {number} place */
  show(place, side = this.selectedSide) {
    this.select(place, side);
    this.#centreSelected();
  }

  /** Another floor than that of the agent ends following it. @param {Storey} storey */
  chooseStorey(storey) {
    this.storey = storey;
    this.follows &&= onStorey(storey, this.pose().y[this.selected]);
  }

  pose(side = this.selectedSide) {
    return poseAt(this.recording, this.recording.sides[side], this.time);
  }

  #centreSelected() {
    const { selected, storeys } = this;
    const { state, x, y, z } = this.pose();
    if ((state[selected] ?? REMOVED) === REMOVED) return;
    this.camera.lookAt({ x: x[selected], z: z[selected] });
    if (onStorey(this.storey, y[selected])) return;
    this.storey = storeys.find((storey) => onStorey(storey, y[selected])) ?? ALL_STOREYS;
  }

  /** @param {number} index Of a side. */
  look(index) {
    const side = this.recording.sides[index];
    const pose = this.pose(index);
    const present = (pose.state[this.selected] ?? REMOVED) !== REMOVED;
    const details = present ? detailsAt(this.recording, side, this.selected, this.time) : null;
    const { floor, barriers } = this.sceneries[index].at(this.time);
    return { side, pose, present, details, floor, barriers };
  }

  redraw() {
    if (this.#pending) return;
    this.#pending = true;
    requestAnimationFrame(() => this.#paint());
  }

  #paint() {
    this.#pending = false;
    if (this.playing) this.#advance();
    if (this.follows) this.#centreSelected();
    const moments = this.recording.sides.map((_, index) => this.look(index));
    for (const paint of this.painters) paint(moments);
  }

  #advance() {
    const { tickRate, lastTick } = this.recording;
    const now = performance.now();
    const seconds = Math.min((now - this.#clock) / 1000, LONGEST_STRIDE_SECONDS);
    this.#clock = now;
    this.time = Math.min(this.time + seconds * tickRate * this.speed, lastTick);
    this.playing = this.time < lastTick;
    if (this.playing) this.redraw();
  }
}
