// Draws the crowd, and finds the agent under the pointer.
import {
  COLOURS,
  GROUP_COLOURS,
  SPEED_RAMP,
  STATE_COLOURS,
  UNGROUPED_COLOUR,
  rampColour,
} from './colours.js';
import { onStorey } from './floor.js';
import { REMOVED, speedOf } from './moment.js';
import { TURN } from './pen.js';
/** @import { Camera } from './camera.js' */
/** @import { Discs } from './discs.js' */
/** @import { Pose } from './moment.js' */
/** @import { Pen } from './pen.js' */
/** @import { MotionFrame, Point, Recording } from './recording.js' */
/** @import { Session } from './session.js' */

// In pixels of radius.
const SMALLEST_BODY = 1.1;
const SMALLEST_WITH_NOSE = 7;
const SMALLEST_TARGET = 8;

const BYSTANDER_OPACITY = 0.5;
const FACINGS_IN_TURN = 32;
const SPEED_COLOURS = Array.from({ length: 17 }, (_, i) => rampColour(SPEED_RAMP, i / 16));

/** @param {number} group -1 for none. */
export function groupColour(group) {
  return group < 0 ? UNGROUPED_COLOUR : GROUP_COLOURS[group % GROUP_COLOURS.length];
}

/** @param {number} state */
export function stateColour(state) {
  return STATE_COLOURS[state] ?? UNGROUPED_COLOUR;
}

/** @param {Session} session @param {MotionFrame} frame @param {number} place */
function colourOf({ recording, colourBy, topSpeed }, frame, place) {
  if (colourBy === 'group') return groupColour(recording.agents.group[place]);
  if (colourBy === 'state') return stateColour(frame.state[place]);
  const share = Math.min(speedOf(recording, frame, place) / topSpeed, 1);
  return SPEED_COLOURS[Math.round(share * (SPEED_COLOURS.length - 1))];
}

/** @param {Recording} recording @param {Camera} camera @param {number} place */
export function bodyPixels({ agents }, camera, place) {
  return Math.max(agents.radius[place] * camera.scale, SMALLEST_BODY);
}

/** @param {Pose} pose @param {number} place @returns {Point} */
export function positionOf({ x, z }, place) {
  return { x: x[place], z: z[place] };
}

/** @param {Session} session @param {Pose} pose */
function placesInSight({ recording, camera, storey }, { frame, x, z }) {
  const places = [];
  for (let place = 0; place < x.length; place++) {
    if (frame.state[place] === REMOVED || !onStorey(storey, frame.y[place])) continue;
    const reach = bodyPixels(recording, camera, place);
    const left = camera.left(x[place]);
    const top = camera.top(z[place]);
    if (left < -reach || top < -reach) continue;
    if (left < camera.width + reach && top < camera.height + reach) places.push(place);
  }
  return places;
}

/** An engine that tells no facing faces where it goes. @param {MotionFrame} frame */
function headingOf({ facing, velocityX, velocityZ }, /** @type {number} */ place) {
  if (facing.length > 0) return (facing[place] / FACINGS_IN_TURN) * TURN;
  return velocityX[place] || velocityZ[place]
    ? Math.atan2(velocityZ[place], velocityX[place])
    : NaN;
}

/**
 * @param {Pen} pen @param {Point} centre @param {number} pixels @param {string} colour
 * @param {number} heading
 */
function drawLargeBody(pen, centre, pixels, colour, heading) {
  const reach = pixels / pen.camera.scale;
  const nose = { x: centre.x + reach * Math.cos(heading), z: centre.z + reach * Math.sin(heading) };
  pen.circle(centre, pixels).fill(colour);
  pen.line([centre, nose]).stroke(COLOURS.background, Math.min(pixels / 4, 3));
}

/**
 * @param {Pen} pen @param {Discs} discs @param {Session} session @param {Pose} pose
 * @param {Set<number | undefined> | null} focus Places. If given, all others are drawn faintly.
 */
export function drawAgents(pen, discs, session, pose, focus) {
  const { context, camera } = pen;
  const places = placesInSight(session, pose);
  const density = devicePixelRatio;
  discs.start(context.canvas);
  for (const place of places) {
    const centre = positionOf(pose, place);
    const pixels = bodyPixels(session.recording, camera, place);
    const colour = colourOf(session, pose.frame, place);
    const opacity = !focus || focus.has(place) ? 1 : BYSTANDER_OPACITY;
    if (pixels < SMALLEST_WITH_NOSE) {
      const [x, y] = [camera.left(centre.x) * density, camera.top(centre.z) * density];
      discs.add(x, y, pixels * density, colour, opacity);
    } else {
      context.globalAlpha = opacity;
      drawLargeBody(pen, centre, pixels, colour, headingOf(pose.frame, place));
    }
  }
  context.globalAlpha = 1;
  discs.finish(context);
  for (const place of places) {
    if (!session.marksOverlaps || !pose.frame.overlaps[place]) continue;
    const pixels = bodyPixels(session.recording, camera, place);
    pen.circle(positionOf(pose, place), pixels + 0.5).stroke(COLOURS.overlap, Math.min(pixels, 2));
  }
}

/** The place of the agent at a point, or -1. @param {Session} session @param {Pose} pose */
export function agentAt(session, pose, /** @type {Point} */ point) {
  const { recording, camera } = session;
  let found = -1;
  let nearest = Infinity;
  for (const place of placesInSight(session, pose)) {
    const pixels = bodyPixels(recording, camera, place);
    const distance = Math.hypot(pose.x[place] - point.x, pose.z[place] - point.z) * camera.scale;
    if (distance > Math.max(pixels, SMALLEST_TARGET) || distance / pixels >= nearest) continue;
    found = place;
    nearest = distance / pixels;
  }
  return found;
}
