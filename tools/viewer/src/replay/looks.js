// How the replay's agents look: their colours, their noses, and which of them stand out.
import { SPEED_RAMP, groupColour, rampColour } from '../map/colours.js';
import { TURN } from '../map/pen.js';
import { reasonOf, stateOf } from '../map/states.js';
import { speedOf } from './moment.js';
import { culpritOf, targetOf } from './words.js';
/** @import { Looks } from '../map/draw_agents.js' */
/** @import { MotionFrame } from './recording.js' */
/** @import { Moment, Session } from './session.js' */

const BYSTANDER_OPACITY = 0.5;
const FILTERED_OPACITY = 0.15;
const FACINGS_IN_TURN = 32;
const SPEED_COLOURS = Array.from({ length: 17 }, (_, i) => rampColour(SPEED_RAMP, i / 16));

/** @param {Session} session @param {MotionFrame} frame @param {number} place */
function colourOf({ recording, colourBy, topSpeed }, frame, place) {
  if (colourBy === 'group') return groupColour(recording.agents.group[place]);
  if (colourBy === 'state') return stateOf(frame.state[place]).colour;
  if (colourBy === 'reason') return reasonOf(frame.reason[place]).colour;
  const share = Math.min(speedOf(recording, frame, place) / topSpeed, 1);
  return SPEED_COLOURS[Math.round(share * (SPEED_COLOURS.length - 1))];
}

/** An engine that tells no facing faces where it goes. @param {MotionFrame} frame */
function headingOf({ facing, velocityX, velocityZ }, /** @type {number} */ place) {
  if (facing.length > 0) return (facing[place] / FACINGS_IN_TURN) * TURN;
  return velocityX[place] || velocityZ[place]
    ? Math.atan2(velocityZ[place], velocityX[place])
    : NaN;
}

/**
 * The selected agent, and those that it has to do with.
 * @param {Session} session @param {Moment} moment
 */
function placesInFocus({ recording, selected }, { pose: { frame }, details }) {
  const { agent } = culpritOf(recording, frame, selected);
  const others = [targetOf(frame, selected), agent, ...(details?.neighbours ?? [])];
  return new Set([selected, ...others.map((index) => recording.agents.places.get(index))]);
}

/** @param {Session} session @param {Moment} moment @returns {Looks} */
export function looksOf(session, moment) {
  const { filter } = session;
  const { frame } = moment.pose;
  const focus = placesInFocus(session, moment);
  return {
    colour: (place) => colourOf(session, frame, place),
    heading: (place) => headingOf(frame, place),
    opacity: (place) => {
      if (focus.has(place)) return 1;
      if (filter) return filter.admits(frame, place) ? 1 : FILTERED_OPACITY;
      return moment.details ? BYSTANDER_OPACITY : 1;
    },
  };
}
