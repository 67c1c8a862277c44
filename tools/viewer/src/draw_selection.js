// Draws what the selected agent sees and means to do.
import { COLOURS } from './colours.js';
import { bodyPixels, positionOf } from './draw_agents.js';
import { REMOVED } from './moment.js';
import { goalOf, targetOf } from './words.js';
/** @import { Shape } from './floor.js' */
/** @import { Details, Pose } from './moment.js' */
/** @import { Pen } from './pen.js' */
/** @import { Point } from './recording.js' */
/** @import { Session } from './session.js' */

/** Details that are older than this many seconds are drawn faintly. */
const STALE_SECONDS = 0.5;
const STALE_OPACITY = 0.4;
/** An arrow reaches as far as its velocity leads in this time. */
const ARROW_SECONDS = 0.75;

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
    const place = recording.cast.places.get(index);
    if (place === undefined || pose.frame.state[place] === REMOVED) continue;
    pen.circle(positionOf(pose, place), bodyPixels(recording, pen.camera, place) + 1.5);
    pen.line([centre, positionOf(pose, place)]);
  }
  pen.stroke(COLOURS.neighbour, 1);
  drawWay(pen, centre, details.corners, COLOURS.path);
  for (const corner of details.corners.filter(({ isLink }) => isLink)) pen.circle(corner, 6);
  pen.stroke(COLOURS.link, 1.5);
  drawWay(pen, centre, details.route, COLOURS.route, [6, 4]);
  drawWay(pen, centre, details.dodge, COLOURS.dodge);
}

/** @param {Session} session @param {Pose} pose @returns {Point} In the scene's unit. */
export function velocityOf({ recording, selected }, { frame }) {
  const { speedUnit } = recording.cast;
  return { x: frame.velocityX[selected] * speedUnit, z: frame.velocityZ[selected] * speedUnit };
}

/** @param {Pen} pen @param {Session} session @param {Pose} pose @param {Details | null} details */
export function drawSelection(pen, session, pose, details) {
  const { recording, selected } = session;
  const centre = positionOf(pose, selected);
  const drawVelocity = (/** @type {Point} */ { x, z }, /** @type {string} */ colour) => {
    const reach = ARROW_SECONDS / recording.cast.unit;
    pen.arrow(centre, { x: centre.x + x * reach, z: centre.z + z * reach }).stroke(colour, 2);
  };
  if (details) {
    const stale = (session.time - details.tick) / recording.tickRate > STALE_SECONDS;
    pen.context.globalAlpha = stale ? STALE_OPACITY : 1;
    drawDetails(pen, session, pose, details);
    drawVelocity(details.wanted, COLOURS.wanted);
    drawVelocity(details.chosen, COLOURS.chosen);
    pen.context.globalAlpha = 1;
  }
  drawVelocity(velocityOf(session, pose), COLOURS.velocity);

  const target = recording.cast.places.get(targetOf(pose.frame, selected));
  const inSight = target !== undefined && pose.frame.state[target] !== REMOVED;
  const aim = inSight ? positionOf(pose, target) : goalOf(pose.frame, selected);
  const aimPixels = inSight ? bodyPixels(recording, pen.camera, target) : 4;
  if (aim) pen.circle(aim, aimPixels + 5).stroke(COLOURS.path, 1.5, [3, 3]);
  pen.circle(centre, bodyPixels(recording, pen.camera, selected) + 3).stroke(COLOURS.selected, 2);
}
