// Reads what io/src/replay/delta_stream.cpp and track.cpp write.
import { BitReader } from './bits.js';

/**
 * Channels never change once read, and one that a frame leaves as it was is the same object.
 * @typedef {Int32Array[]} Frame
 */
/** @typedef {{ index: number, position: number, last: Frame, before: Frame }} SeekPoint */

const MOST_SEEK_POINTS = 128;
const FEWEST_FRAMES_BETWEEN_SEEK_POINTS = 16;

/** @param {BitReader} reader @param {Int32Array} last @param {Int32Array} before */
function readChannel(reader, last, before) {
  if (!reader.flag()) return last;
  const growth = reader.number();
  const flag = reader.flag();
  const order = reader.number();
  const channel = new Int32Array(last.length + (flag ? -growth : growth));
  channel.set(last.subarray(0, channel.length));
  if (flag && growth === 0) {
    for (let i = 0; i < channel.length; i++) channel[i] += last[i] - before[i];
  }
  for (let i = 0; i < channel.length; i++) {
    i += reader.number();
    if (i < channel.length) channel[i] += (reader.flag() ? -1 : 1) * (reader.number(order) + 1);
  }
  for (let i = Math.max(last.length, 1); i < channel.length; i++) channel[i] += channel[i - 1];
  return channel;
}

/** Each frame follows from the one before, so it leaves seek points from which to read on. */
export class DeltaStream {
  /** @param {Uint8Array} bytes @param {number} channelCount @param {number} frameCount */
  constructor(bytes, channelCount, frameCount) {
    const empty = Array.from({ length: channelCount }, () => new Int32Array(0));
    this.reader = new BitReader(bytes);
    this.frameCount = frameCount;
    this.spacing = Math.max(
      FEWEST_FRAMES_BETWEEN_SEEK_POINTS,
      Math.ceil(frameCount / MOST_SEEK_POINTS),
    );
    /** @type {SeekPoint} */
    this.head = { index: -1, position: 0, last: empty, before: empty };
    this.seekPoints = [this.head];
  }

  /** @param {number} index From -1, which gives empty channels. */
  frame(index) {
    if (index === this.head.index - 1) return this.head.before;
    const seekPoint =
      this.seekPoints[Math.min(Math.floor((index + 1) / this.spacing), this.seekPoints.length - 1)];
    if (index < this.head.index || seekPoint.index > this.head.index) this.head = seekPoint;
    while (this.head.index < index) this.advance();
    return this.head.last;
  }

  /** Leaves one more seek point. False if the last has been left. */
  addSeekPoint() {
    const index = this.seekPoints.length * this.spacing - 1;
    if (index >= this.frameCount) return false;
    const { head } = this;
    this.frame(index);
    this.head = head;
    return true;
  }

  advance() {
    const { index, position, last, before } = this.head;
    this.reader.position = position;
    const frame = last.map((channel, i) => readChannel(this.reader, channel, before[i]));
    this.head = { index: index + 1, position: this.reader.position, last: frame, before: last };
    if (index + 2 === this.seekPoints.length * this.spacing) this.seekPoints.push(this.head);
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
 * Delta streams whose frames were kept at the same ticks.
 * @template {string} Name
 */
export class Track {
  /** @param {BitReader} reader @param {readonly Name[]} channelNames */
  constructor(reader, channelNames) {
    this.channelNames = channelNames;
    this.ticks = new Uint32Array(reader.number());
    /** How many ticks show the state before a change that had already been made. */
    this.lateTicks = reader.number();
    const gaps = new BitReader(reader.blob());
    this.ticks.forEach((_, i) => (this.ticks[i] = (this.ticks[i - 1] ?? 0) + gaps.number()));
    this.blobs = reader.list(() => reader.blob());
    this.opened = 0;
    this.stream = new DeltaStream(this.blobs[0], channelNames.length, this.ticks.length);
  }

  /** @param {number} tick */
  indexAt(tick) {
    return lastAtMost(this.ticks, tick);
  }

  /** @param {number} index */
  frame(index, stream = 0) {
    if (stream !== this.opened) {
      this.stream = new DeltaStream(
        this.blobs[stream],
        this.channelNames.length,
        this.ticks.length,
      );
      this.opened = stream;
    }
    return nameChannels(this.stream.frame(index), this.channelNames);
  }

  /** The last frame that was kept at or before a tick. @param {number} tick */
  at(tick) {
    return this.frame(this.indexAt(tick));
  }
}

/** @template {string} Name @param {Frame} frame @param {readonly Name[]} names */
export function nameChannels(frame, names) {
  const entries = names.map((name, i) => [name, frame[i]]);
  return /** @type {Record<Name, Int32Array>} */ (Object.fromEntries(entries));
}
