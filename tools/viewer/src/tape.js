// Reads what io/src/replay/tape.cpp and track.cpp write.
import { BitReader } from './bits.js';

/**
 * Lanes never change once read, and one that a frame leaves as it was is the same object.
 * @typedef {Int32Array[]} Frame
 */
/** @typedef {{ index: number, position: number, last: Frame, before: Frame }} Mark */

const MOST_MARKS = 128;
const FEWEST_FRAMES_BETWEEN_MARKS = 16;

/** @param {BitReader} reader @param {Int32Array} last @param {Int32Array} before */
function readLane(reader, last, before) {
  if (!reader.flag()) return last;
  const growth = reader.number();
  const flag = reader.flag();
  const order = reader.number();
  const lane = new Int32Array(last.length + (flag ? -growth : growth));
  lane.set(last.subarray(0, lane.length));
  if (flag && growth === 0) {
    for (let i = 0; i < lane.length; i++) lane[i] += last[i] - before[i];
  }
  for (let i = 0; i < lane.length; i++) {
    i += reader.number();
    if (i < lane.length) lane[i] += (reader.flag() ? -1 : 1) * (reader.number(order) + 1);
  }
  for (let i = Math.max(last.length, 1); i < lane.length; i++) lane[i] += lane[i - 1];
  return lane;
}

/** Each frame follows from the one before, so it leaves marks from which to read on. */
export class Tape {
  /** @param {Uint8Array} bytes @param {number} laneCount @param {number} frameCount */
  constructor(bytes, laneCount, frameCount) {
    const empty = Array.from({ length: laneCount }, () => new Int32Array(0));
    this.reader = new BitReader(bytes);
    this.frameCount = frameCount;
    this.spacing = Math.max(FEWEST_FRAMES_BETWEEN_MARKS, Math.ceil(frameCount / MOST_MARKS));
    /** @type {Mark} */
    this.head = { index: -1, position: 0, last: empty, before: empty };
    this.marks = [this.head];
  }

  /** @param {number} index From -1, which gives empty lanes. */
  frame(index) {
    if (index === this.head.index - 1) return this.head.before;
    const mark =
      this.marks[Math.min(Math.floor((index + 1) / this.spacing), this.marks.length - 1)];
    if (index < this.head.index || mark.index > this.head.index) this.head = mark;
    while (this.head.index < index) this.advance();
    return this.head.last;
  }

  /** Leaves one more mark. False if the last has been left. */
  scout() {
    const index = this.marks.length * this.spacing - 1;
    if (index >= this.frameCount) return false;
    const { head } = this;
    this.frame(index);
    this.head = head;
    return true;
  }

  advance() {
    const { index, position, last, before } = this.head;
    this.reader.position = position;
    const frame = last.map((lane, i) => readLane(this.reader, lane, before[i]));
    this.head = { index: index + 1, position: this.reader.position, last: frame, before: last };
    if (index + 2 === this.marks.length * this.spacing) this.marks.push(this.head);
  }
}

/**
 * The index of the last value that is at most `value`, or -1.
 * @param {ArrayLike<number>} rising @param {number} value
 */
export function lastAtMost(rising, value) {
  let low = 0;
  let high = rising.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (rising[middle] <= value) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

/**
 * Tapes whose frames were kept at the same ticks.
 * @template {string} Name
 */
export class Track {
  /** @param {BitReader} reader @param {readonly Name[]} laneNames */
  constructor(reader, laneNames) {
    this.laneNames = laneNames;
    this.ticks = new Uint32Array(reader.number());
    /** How many ticks show the state before a change that had already been made. */
    this.lateTicks = reader.number();
    const gaps = new BitReader(reader.blob());
    this.ticks.forEach((_, i) => (this.ticks[i] = (this.ticks[i - 1] ?? 0) + gaps.number()));
    this.blobs = reader.list(() => reader.blob());
    this.opened = 0;
    this.tape = new Tape(this.blobs[0], laneNames.length, this.ticks.length);
  }

  /** @param {number} tick */
  indexAt(tick) {
    return lastAtMost(this.ticks, tick);
  }

  /** @param {number} index */
  frame(index, tape = 0) {
    if (tape !== this.opened) {
      this.tape = new Tape(this.blobs[tape], this.laneNames.length, this.ticks.length);
      this.opened = tape;
    }
    return nameLanes(this.tape.frame(index), this.laneNames);
  }

  /** The last frame that was kept at or before a tick. @param {number} tick */
  at(tick) {
    return this.frame(this.indexAt(tick));
  }
}

/** @template {string} Name @param {Frame} frame @param {readonly Name[]} names */
export function nameLanes(frame, names) {
  const entries = names.map((name, i) => [name, frame[i]]);
  return /** @type {Record<Name, Int32Array>} */ (Object.fromEntries(entries));
}
