// The ready scenes, and the one that a dropped navmesh gets. Lengths are in metres.
import { flatLevel } from './level.js';
/** @import { Vec3 } from 'throng' */
/** @import { Volume } from '../map/barriers.js' */
/** @import { Box } from '../map/camera.js' */
/** @import { Level } from './level.js' */
/** @import { Task } from './troop.js' */

/**
 * @typedef {object} Scene
 * @property {Level} level
 * @property {Box} stage What the camera shows at first.
 * @property {Vec3} player
 * @property {Vec3[]} homes Agents are added around each in turn, and form a team for each.
 * @property {number} count
 * @property {Task} task
 * @property {string} tool
 * @property {Box[]} [doors]
 * @property {Volume[]} [obstacles]
 * @property {Vec3[]} [fires]
 */

/** Room for 20,000. */
const GROUND = { left: -132, top: -96, right: 132, bottom: 96 };
const STAGE = { left: -46, top: -30, right: 46, bottom: 30 };
const WALL_HEIGHT = 3;
const COUNT_ON_ANY_LEVEL = 100;

/** @param {number} x @param {number} z */
function at(x, z) {
  return { x, y: 0, z };
}

/** @param {number} first @param {number} last @param {number} step */
function range(first, last, step) {
  return Array.from({ length: (last - first) / step + 1 }, (_, i) => first + i * step);
}

/** @param {number} x @param {number} z @param {number} halfX @param {number} halfZ */
function box(x, z, halfX, halfZ) {
  return { left: x - halfX, top: z - halfZ, right: x + halfX, bottom: z + halfZ };
}

/** @param {number} x @param {number} z @param {number} halfLength @returns {Volume} */
function wall(x, z, halfLength, yaw = 0) {
  return { base: at(x, z), height: WALL_HEIGHT, halfX: halfLength, halfZ: 0.5, yaw };
}

/** @returns {Scene} */
function town() {
  const houses = range(-117, 117, 18).flatMap((x) =>
    range(-88, 88, 16).map((z) => box(x, z, 5, 4)),
  );
  const isInSquare = (/** @type {Box} */ { left, top }) =>
    Math.abs(left + 5) < 10 && Math.abs(top + 4) < 10;
  const level = flatLevel(
    GROUND,
    houses.filter((house) => !isInSquare(house)),
  );
  return {
    level,
    stage: STAGE,
    player: at(4, 0),
    homes: [at(-36, 0), at(36, -16)],
    count: 500,
    task: 'chase',
    tool: 'player',
  };
}

/** @returns {Scene} */
function gates() {
  const doors = range(-90, 90, 18).map((z) => box(0, z, 1, 2.5));
  const ends = [GROUND.top, ...doors.flatMap(({ top, bottom }) => [top, bottom]), GROUND.bottom];
  const walls = range(0, doors.length, 1).map((i) => ({
    left: -1,
    right: 1,
    top: ends[2 * i],
    bottom: ends[2 * i + 1],
  }));
  return {
    level: flatLevel(GROUND, walls),
    stage: STAGE,
    player: at(-8, 22),
    homes: [at(-28, 0), at(28, 0)],
    count: 400,
    task: 'cross',
    tool: 'door',
    doors,
  };
}

/** @returns {Scene} */
function ruins() {
  const upright = Math.PI / 2;
  return {
    level: flatLevel(GROUND, []),
    stage: STAGE,
    player: at(0, 22),
    homes: [at(-32, 0), at(32, 0)],
    count: 200,
    task: 'cross',
    tool: 'fire',
    obstacles: [
      wall(-15, -6, 4, upright),
      wall(15, 6, 4, upright),
      wall(-6, 13, 4),
      wall(6, -13, 4),
      wall(-17, 12, 3, -0.8),
      wall(17, -12, 3, -0.8),
    ],
    fires: [at(-1, -2), at(0, 0), at(1, 2)],
  };
}

/** @returns {Scene} */
function field() {
  const rocks = [at(4, -14), at(10, 2), at(2, 16), at(24, -8), at(27, 14)];
  return {
    level: flatLevel(GROUND, []),
    stage: STAGE,
    player: at(38, 0),
    homes: [at(-28, -14), at(-28, 14)],
    count: 300,
    task: 'stand',
    tool: 'select',
    obstacles: rocks.map((base) => ({ base, height: WALL_HEIGHT, radius: 3 })),
  };
}

/** @type {Record<string, () => Scene>} */
export const READY_SCENES = { Horde: town, Gates: gates, Fire: ruins, Army: field };

/**
 * Spreads a crowd over the largest connected part of any level.
 * @param {Level} level @returns {Scene}
 */
export function sceneOn(level) {
  const { shapes, bounds } = level.floor;
  /** @type {Map<number, number>} */
  const areas = new Map();
  level.polygons.forEach(({ part }, i) => areas.set(part, (areas.get(part) ?? 0) + shapes[i].area));
  const [largest] = [...areas].reduce((a, b) => (b[1] > a[1] ? b : a));
  const axis = bounds.right - bounds.left > bounds.bottom - bounds.top ? 'x' : 'z';
  const centres = level.polygons
    .flatMap(({ part }, i) => (part === largest ? [level.centreOf(i)] : []))
    .sort((a, b) => a[axis] - b[axis]);
  const [first, player, last] = [0.1, 0.5, 0.9].map((share) =>
    level.snap(centres[Math.floor(share * centres.length)]),
  );
  return {
    level,
    stage: bounds,
    player,
    homes: [first, last],
    count: COUNT_ON_ANY_LEVEL,
    task: 'chase',
    tool: 'player',
  };
}
