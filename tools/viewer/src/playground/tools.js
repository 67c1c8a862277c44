// What a press on the map does with each tool.
import { barrierAt } from '../map/barriers.js';
import { thousands } from '../map/numbers.js';
import { onStorey } from '../map/shapes.js';
import { MOST_FLAMES, distance } from './fire.js';
import { holds } from './level.js';
/** @import { Vec3 } from 'throng' */
/** @import { Volume } from '../map/barriers.js' */
/** @import { Point } from '../map/camera.js' */
/** @import { Stage } from './stage.js' */

/** A press, in points of the level. @typedef {{ move?(to: Point): void, end?(): void }} Stroke */
/** @typedef {{ hint: string, press(stage: Stage, from: Point, shift: boolean): Stroke }} Tool */

/** A press that moves less than this many pixels is a click. */
const CLICK_PIXELS = 5;
// In metres.
const OBSTACLE_HEIGHT = 3;
const PILLAR_RADIUS = 1.5;
const WALL_THICKNESS = 1;

/** @param {Stage} stage @param {Point} a @param {Point} b */
function isClick({ camera }, a, b) {
  return Math.hypot(a.x - b.x, a.z - b.z) * camera.scale < CLICK_PIXELS;
}

/** @type {Tool['press']} */
function leadPlayer(stage, from) {
  const move = (/** @type {Point} */ to) => (stage.world.troop.playerGoal = stage.placeAt(to));
  move(from);
  return { move };
}

/** @param {Stage} stage @param {Point} point */
export function sendSelected(stage, point) {
  const { troop } = stage.world;
  const units = troop.units.filter((unit) => stage.selection.has(unit));
  if (units.length === 0) return;
  stage.sentTo = stage.placeAt(point);
  troop.send(units, stage.sentTo);
}

/** @type {Tool['press']} */
function selectOrSend(stage, from, shift) {
  const { troop } = stage.world;
  const move = (/** @type {Point} */ to) => {
    if (!stage.box && isClick(stage, from, to)) return;
    const [left, right] = [from.x, to.x].sort((a, b) => a - b);
    const [top, bottom] = [from.z, to.z].sort((a, b) => a - b);
    stage.box = { left, top, right, bottom };
  };
  const end = () => {
    const { box } = stage;
    const clicked = stage.agentAt(from);
    stage.box = null;
    if (!box && clicked <= 0) return sendSelected(stage, from);
    const isChosen = (/** @type {number} */ place) => {
      const position = troop.positionOf(place);
      return box ? holds(box, position) && onStorey(stage.storey, position.y) : place === clicked;
    };
    return stage.select(
      troop.units.filter(
        (unit, place) => place > 0 && (isChosen(place) || (shift && stage.selection.has(unit))),
      ),
    );
  };
  return { move, end };
}

/** @param {Stage} stage @param {Vec3} from @param {Point} to @returns {Volume} */
function obstacleBetween(stage, from, to) {
  const { scale } = stage.world.level;
  const height = OBSTACLE_HEIGHT * scale;
  if (isClick(stage, from, to)) return { base: from, height, radius: PILLAR_RADIUS * scale };
  return {
    base: { x: (from.x + to.x) / 2, y: from.y, z: (from.z + to.z) / 2 },
    height,
    halfX: Math.hypot(to.x - from.x, to.z - from.z) / 2,
    halfZ: (WALL_THICKNESS * scale) / 2,
    yaw: Math.atan2(from.z - to.z, to.x - from.x),
  };
}

/** @type {Tool['press']} */
function placeObstacle(stage, from) {
  const { props } = stage.world;
  const standing = barrierAt(props.obstacles, from, stage.storey);
  const start = { ...from, y: stage.placeAt(from).y };
  stage.sketch = standing ? null : obstacleBetween(stage, start, from);
  const move = (/** @type {Point} */ to) => {
    if (stage.sketch || !isClick(stage, from, to)) stage.sketch = obstacleBetween(stage, start, to);
  };
  const end = () => {
    const { sketch } = stage;
    stage.sketch = null;
    if (!sketch) {
      if (standing) props.removeObstacle(standing);
    } else if (distance(stage.placeAt(sketch.base), sketch.base) > sketch.height) {
      stage.say('The middle of an obstacle must be near the floor.');
    } else props.addObstacle(sketch);
  };
  return { move, end };
}

/** @type {Tool['press']} */
function workDoor(stage, at, shift) {
  const { props, level } = stage.world;
  const door = barrierAt(props.doors, at, stage.storey);
  const under = level.floor.topAt(at, stage.storey);
  if (door && shift) props.removeDoor(door);
  else if (door) props.toggle(door);
  else if (under && !shift) props.toggle(props.addDoor([under.index]));
  return {};
}

/** @type {Tool['press']} */
function paintFire(stage, from, shift) {
  const { fire, level } = stage.world;
  let last = from;
  const move = (/** @type {Point} */ to) => {
    // A quick stroke leaves no gaps.
    const dabs = Math.ceil(Math.hypot(to.x - last.x, to.z - last.z) / level.scale) || 1;
    for (let dab = 1; dab <= dabs; dab++) {
      const point = {
        x: last.x + ((to.x - last.x) * dab) / dabs,
        z: last.z + ((to.z - last.z) * dab) / dabs,
      };
      if (!level.floor.topAt(point, stage.storey)) continue;
      const place = stage.placeAt(point);
      if (shift) fire.putOut(fire.near(place, fire.stamp.radius));
      else if (!fire.light(place))
        stage.say(`A scene here has at most ${thousands(MOST_FLAMES)} flames.`);
    }
    last = to;
  };
  move(from);
  return { move };
}

/** By the id of the button. @type {Record<string, Tool>} */
export const TOOLS = {
  player: { hint: 'Drag the white player, or press where it is to run.', press: leadPlayer },
  select: {
    hint: 'Drag a box around some agents, then click where they are to go. Shift adds to them.',
    press: selectOrSend,
  },
  obstacle: {
    hint: 'Click for a pillar, or drag for a wall. Click an obstacle to remove it.',
    press: placeObstacle,
  },
  door: {
    hint: 'Click a door to shut or open it, or any polygon to make it a door. Shift removes one.',
    press: workDoor,
  },
  fire: { hint: 'Drag to paint fire. With Shift, put it out.', press: paintFire },
};
