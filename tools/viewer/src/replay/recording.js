// The layout of a recording, as io/src/replay writes it. Lengths stay in the recording's own unit,
// counted from its origin, until they are put into words.
import { BitReader } from './bits.js';
import { DeltaStream, Track, nameChannels } from './delta_stream.js';

const FORMAT_VERSION = 2;

const AGENT_CHANNELS = /** @type {const} */ ([
  'index',
  'group',
  'radius',
  'maxSpeed',
  'hostMoved',
  'watched',
]);
const FLOOR_CHANNELS = /** @type {const} */ ([
  'cornerCount',
  'x',
  'y',
  'z',
  'isWall',
  'present',
  'linkX',
  'linkY',
  'linkZ',
  'bothWays',
  'leftOut',
]);
const BARRIER_CHANNELS = /** @type {const} */ ([
  'x',
  'y',
  'z',
  'sizes',
  'obstacleName',
  'doorShape',
  'doorIsOpen',
  'doorName',
]);
const MOTION_CHANNELS = /** @type {const} */ ([
  'x',
  'y',
  'z',
  'velocityX',
  'velocityZ',
  'state',
  'overlaps',
  'facing',
  'order',
  'target',
  'goalX',
  'goalZ',
  'ending',
  'reason',
  'culprit',
  'heldSince',
]);
const PLOT_CHANNELS = /** @type {const} */ (['counts', 'step']);
const DETAIL_CHANNELS = /** @type {const} */ ([
  'pathFacts',
  'pathLength',
  'cornerX',
  'cornerZ',
  'cornerIsLink',
  'corridor',
  'neighbours',
  'walls',
  'velocities',
  'route',
  'dodge',
  'samples',
]);
const HEAT_CHANNELS = /** @type {const} */ (['merged', 'column', 'y', 'row', 'value']);

/** @typedef {ReturnType<typeof readRecording>} Recording */
/** @typedef {ReturnType<typeof readRecordedAgents>} RecordedAgents */
/** @typedef {ReturnType<typeof readSide>} Side */
/** @typedef {ReturnType<typeof readLayer>} Layer */
/** @typedef {Record<typeof FLOOR_CHANNELS[number], Int32Array>} FloorFrame */
/** @typedef {Record<typeof BARRIER_CHANNELS[number], Int32Array>} BarrierFrame */
/** @typedef {Record<typeof MOTION_CHANNELS[number], Int32Array>} MotionFrame */

/** The agents that were kept. An agent's `place` is its position in these lists. */
function readRecordedAgents(/** @type {BitReader} */ reader) {
  const unit = reader.real();
  const speedUnit = reader.real();
  const origin = { x: reader.real(), y: reader.real(), z: reader.real() };
  const total = reader.number();
  const stride = reader.number();
  const groups = new Map(reader.list(() => [reader.number(), reader.text()]));
  const channels = nameChannels(
    new DeltaStream(reader.blob(), AGENT_CHANNELS.length, 1).frame(0),
    AGENT_CHANNELS,
  );
  const indices = Array.from(channels.index);
  return {
    unit,
    speedUnit,
    origin,
    total,
    stride,
    groups,
    indices,
    count: indices.length,
    names: indices.map(() => reader.text()),
    places: new Map(indices.map((index, place) => [index, place])),
    group: channels.group,
    radius: new Float32Array(channels.radius.buffer).map((radius) => radius / unit),
    /** In the scene's unit. */
    maxSpeed: new Float32Array(channels.maxSpeed.buffer),
    hostMoved: channels.hostMoved,
    /** Places, in the order of their streams. */
    watched: [...indices.keys()].filter((place) => channels.watched[place]),
  };
}

/** @param {BitReader} reader */
function readBarrierNames(reader) {
  const isCutShort = reader.flag();
  const length = reader.number();
  const names = new BitReader(reader.blob());
  return { isCutShort, names: Array.from({ length }, () => names.text()) };
}

/** @param {BitReader} reader */
function readTotals(reader) {
  const readTexts = () => reader.list(() => reader.text());
  return {
    rows: reader.list(() => ({ name: reader.text(), cells: readTexts() })),
    notes: readTexts(),
  };
}

/** @param {BitReader} reader */
function readLayer(reader) {
  return {
    name: reader.text(),
    cap: reader.real(),
    valueUnit: reader.real(),
    cellSize: reader.real(),
    track: new Track(reader, HEAT_CHANNELS),
  };
}

/** @param {BitReader} reader */
function readSide(reader) {
  return {
    name: reader.text(),
    hasCrowd: reader.flag(),
    firstTick: reader.number(),
    lastTick: reader.number(),
    floor: new Track(reader, FLOOR_CHANNELS),
    barriers: new Track(reader, BARRIER_CHANNELS),
    motion: new Track(reader, MOTION_CHANNELS),
    plots: new Track(reader, PLOT_CHANNELS),
    details: new Track(reader, DETAIL_CHANNELS),
    watched: new Track(reader, DETAIL_CHANNELS),
    layers: reader.list(() => readLayer(reader)),
  };
}

/** @param {string} base64 */
function fromBase64(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

/** @param {string} base64 */
export function readRecording(base64) {
  const reader = new BitReader(fromBase64(base64));
  if (reader.text() !== 'THRONG-REPLAY') throw new Error('This is no recording.');
  const version = reader.number();
  if (version !== FORMAT_VERSION) {
    throw new Error(`The recording has version ${version}, but this page reads ${FORMAT_VERSION}.`);
  }
  const title = reader.text() || 'Untitled';
  const tickRate = reader.real();
  const agentHeight = reader.real();
  const maxBytes = reader.number();
  const agents = readRecordedAgents(reader);
  const barriers = readBarrierNames(reader);
  const sides = reader.list(() => readSide(reader));
  return {
    title,
    tickRate,
    maxBytes,
    agents,
    barriers,
    sides,
    totals: readTotals(reader),
    agentHeight: agentHeight / agents.unit,
    firstTick: Math.min(...sides.map((side) => side.firstTick)),
    lastTick: Math.max(...sides.map((side) => side.lastTick)),
  };
}
