// Draws what the selected agent sees and means to do.
import { COLOURS } from '../map/colours.js';
import { bodyPixels, positionOf } from '../map/draw_agents.js';
import { REMOVED } from '../map/states.js';
import { goalOf, targetOf } from './words.js';
/** @import { Shape } from '../map/shapes.js' */
/** @import { Details, Pose } from './moment.js' */
/** @import { Pen } from '../map/pen.js' */
/** @import { Point } from '../map/camera.js' */
/** @import { Session } from './session.js' */

/** Details that are older than this many seconds are drawn faintly. */
const STALE_SECONDS = 0.5;
const STALE_OPACITY = 0.4;
/** An arrow reaches as far as its velocity leads in this time. */
const ARROW_SECONDS = 1;

/**
 * Each arrow is thinner than the one beneath it, so that all show when they are the same.
 * @param {Pen} pen @param {Point} from @param {number} reach Of an arrow, for a unit of speed.
 * @param {Point} velocity @param {Details | null} details
 */
export function drawVelocities(pen, from, reach, velocity, details) {
  const arrows = [
    { vector: details?.wanted, colour: COLOURS.wanted, width: 5 },
    { vector: details?.chosen, colour: COLOURS.chosen, width: 3 },
    { vector: velocity, colour: COLOURS.velocity, width: 1.25 },
  ];
  for (const { vector, colour, width } of arrows) {
    if (!vector) continue;
    const to = { x: from.x + vector.x * reach, z: from.z + vector.z * reach };
    pen.arrow(from, to).stroke(colour, width);
  }
}

/** Beneath the agents. @param {Pen} pen @param {Details} details @param {Shape[]} shapes */
export function drawCorridor(pen, { corridor }, shapes) {
  for (const index of corridor.filter((shape) => shapes[shape])) {
    pen.outline(shapes[index].corners).fill(COLOURS.corridor, COLOURS.corridor);
  }
}

/** @param {Pen} pen @param {Point} start @param {Point[]} points @param {string} colour */
function drawWay(pen, start, points, colour, /** @type {number[]} */ dashes = []) {
  pen.line([start, ...points]).stroke(colour, 1.75, dashes);
  for (const point of points) pen.circle(point, 3);
  pen.fill(colour, COLOURS.background);
}

/** @param {Pen} pen @param {Session} session @param {Pose} pose @param {Details} details */
function drawDetails(pen, { recording, selected }, pose, details) {
  const centre = positionOf(pose, selected);
  for (const [x, z, endX, endZ] of details.walls)
    pen.line([
      { x, z },
      { x: endX, z: endZ },
    ]);
  pen.stroke(COLOURS.nearWall, 3);
  for (const index of details.neighbours) {
    const place = recording.agents.places.get(index);
    if (place === undefined || pose.frame.state[place] === REMOVED) continue;
    pen.circle(positionOf(pose, place), bodyPixels(pose, pen.camera, place) + 1.5);
  }
  pen.stroke(COLOURS.neighbour, 1.5);
  drawWay(pen, centre, details.corners, COLOURS.path);
  for (const corner of details.corners.filter(({ isLink }) => isLink)) pen.circle(corner, 6);
  pen.stroke(COLOURS.link, 1.5);
  drawWay(pen, centre, details.route, COLOURS.route, [6, 4]);
  drawWay(pen, centre, details.dodge, COLOURS.dodge);
}

/** @param {Session} session @param {Pose} pose @returns {Point} In the scene's unit. */
export function velocityOf({ recording, selected }, { frame }) {
  const { speedUnit } = recording.agents;
  return { x: frame.velocityX[selected] * speedUnit, z: frame.velocityZ[selected] * speedUnit };
}

/** @param {Pen} pen @param {Session} session @param {Pose} pose @param {Details | null} details */
export function drawSelection(pen, session, pose, details) {
  const { recording, selected } = session;
  const centre = positionOf(pose, selected);
  if (details) {
    const stale = (session.time - details.tick) / recording.tickRate > STALE_SECONDS;
    pen.context.globalAlpha = stale ? STALE_OPACITY : 1;
    drawDetails(pen, session, pose, details);
    pen.context.globalAlpha = 1;
  }
  const reach = ARROW_SECONDS / recording.agents.unit;
  drawVelocities(pen, centre, reach, velocityOf(session, pose), details);

  const target = recording.agents.places.get(targetOf(pose.frame, selected));
  const inSight = target !== undefined && pose.frame.state[target] !== REMOVED;
  const aim = inSight ? positionOf(pose, target) : goalOf(pose.frame, selected);
  const aimPixels = inSight ? bodyPixels(pose, pen.camera, target) : 4;
  if (aim) pen.circle(aim, aimPixels + 5).stroke(COLOURS.path, 1.5, [3, 3]);
  pen.circle(centre, bodyPixels(pose, pen.camera, selected) + 3).stroke(COLOURS.selected, 2);
}
