// Turns a recording's floor, doors, obstacles and layers into what a map draws.
import { volumeShape } from '../map/barriers.js';
import { Change } from '../map/dom.js';
import { Floor } from '../map/floor.js';
import { TURN } from '../map/pen.js';
import { toShape } from '../map/shapes.js';
import { chunks } from './moment.js';
/** @import { Barrier } from '../map/barriers.js' */
/** @import { Heat } from '../map/heat.js' */
/** @import { Shape } from '../map/shapes.js' */
/** @import { BarrierFrame, FloorFrame, Layer, Recording, Side } from './recording.js' */

const YAWS_IN_TURN = 4096;

/** Shapes are only ever added, so a side's last frame has them all. @param {FloorFrame} frame */
export function readShapes({ cornerCount, x, y, z, isWall }) {
  let next = 0;
  return Array.from(cornerCount, (length) =>
    toShape(
      Array.from({ length }, () => {
        const i = next++;
        return { x: x[i], y: y[i], z: z[i], isWall: isWall[i] === 1 };
      }),
    ),
  );
}

/** @param {FloorFrame} frame */
function readLinks({ linkX, linkY, linkZ, bothWays }) {
  const end = (/** @type {number} */ i) => ({ x: linkX[i], y: linkY[i], z: linkZ[i] });
  return Array.from(bothWays, (both, i) => ({
    start: end(2 * i),
    end: end(2 * i + 1),
    bothWays: both === 1,
  }));
}

/** @param {BarrierFrame} frame @param {Shape[]} shapes @param {string[]} names */
function readDoors({ doorShape, doorIsOpen, doorName }, shapes, names) {
  /** @type {Map<string, Barrier>} */
  const doors = new Map();
  doorShape.forEach((shape, i) => {
    if (!shapes[shape]) return;
    const kind = doorIsOpen[i] ? 'open door' : 'closed door';
    const key = `${kind} ${doorName[i]}`;
    const door = doors.get(key) ?? { kind, name: names[doorName[i]] ?? '', shapes: [] };
    door.shapes.push(shapes[shape]);
    doors.set(key, door);
  });
  return [...doors.values()];
}

/** @param {BarrierFrame} frame @param {string[]} names @returns {Barrier[]} */
function readObstacles({ x, y, z, sizes, obstacleName }, names) {
  return chunks(sizes, 5).map(([height, radius, halfX, halfZ, yaw], i) => {
    const base = { x: x[i], y: y[i], z: z[i] };
    const volume = { base, height, radius, halfX, halfZ, yaw: (yaw / YAWS_IN_TURN) * TURN };
    return { kind: 'obstacle', name: names[obstacleName[i]] ?? '', shapes: [volumeShape(volume)] };
  });
}

/** @param {Recording} recording @param {Layer} layer @param {number} time @returns {Heat} */
export function heatAt(
  { agents: { origin, unit } },
  { name, cap, valueUnit, cellSize, track },
  time,
) {
  const cells = track.at(time);
  const size = (cellSize * (cells.merged[0] ?? 1)) / unit;
  return {
    name,
    cap,
    valueUnit,
    cells,
    size,
    corner: { x: -origin.x / unit, z: -origin.z / unit },
  };
}

/** One side's floor and barriers, as they were at the last time that was asked for. */
export class Scenery {
  /** @type {Barrier[]} */
  barriers = [];
  #floorChange = new Change();
  #barrierChange = new Change();

  /** @param {Recording} recording @param {Side} side */
  constructor(recording, side) {
    this.side = side;
    this.names = recording.barriers.names;
    this.floor = new Floor(readShapes(side.floor.at(side.lastTick)), recording.agentHeight);
  }

  /** @param {number} time */
  at(time) {
    const { side, floor, names } = this;
    if (this.#floorChange.in(side.floor.indexAt(time))) {
      floor.present = side.floor.at(time).present;
      floor.links = readLinks(side.floor.at(time));
    }
    if (this.#barrierChange.in(side.barriers.indexAt(time))) {
      const frame = side.barriers.at(time);
      this.barriers = [...readDoors(frame, floor.shapes, names), ...readObstacles(frame, names)];
    }
    return this;
  }
}
