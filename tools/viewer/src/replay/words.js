// Puts agents, their orders and their causes into words. It says only what the crowd has told.
import { decimal } from '../map/numbers.js';
import { NO_REASON, reasonOf, stateOf } from '../map/states.js';
/** @import { Point } from '../map/camera.js' */
/** @import { Details } from './moment.js' */
/** @import { RecordedAgents, MotionFrame, Recording, Side } from './recording.js' */

/** As in `io::SceneOrder` and `EventType`. */
const ORDERS = [
  'goal',
  'route',
  'chase',
  'velocity',
  'flee',
  'engage',
  'follow',
  'group goal',
  'patrol',
  'wander',
];
const ENDINGS = ['arrived', 'nearest', 'too far', 'blocked', 'target lost', 'stopped'];

/**
 * A point of the recording, in the scene's unit and its order of axes.
 * @param {RecordedAgents} agents @param {Point} point @param {number} [y]
 */
export function pointInWords({ origin, unit }, { x, z }, y) {
  const height = y === undefined ? '' : `, y ${decimal(origin.y + y * unit)}`;
  return `x ${decimal(origin.x + x * unit)}${height}, z ${decimal(origin.z + z * unit)}`;
}

/** @param {RecordedAgents} agents @param {number} index In the scene. */
export function agentName({ names, places }, index) {
  return names[places.get(index) ?? -1] || `agent ${index}`;
}

/** @param {RecordedAgents} agents @param {number} group */
export function groupName({ groups }, group) {
  return group < 0 ? 'no group' : groups.get(group) || `group ${group}`;
}

/**
 * Who or what is to blame. `agent` is an index in the scene, or -1. `name` is empty for nobody.
 * @param {Recording} recording @param {MotionFrame} frame @param {number} place
 */
export function culpritOf({ agents, barriers }, frame, place) {
  const culprit = frame.culprit[place] ?? -1;
  const { key } = reasonOf(frame.reason[place]);
  if (key === 'door' || key === 'obstacle') {
    return { kind: key, agent: -1, name: barriers.names[culprit] ?? '' };
  }
  return { kind: 'agent', agent: culprit, name: culprit < 0 ? '' : agentName(agents, culprit) };
}

/**
 * Like "closed door: gate".
 * @param {Recording} recording @param {MotionFrame} frame @param {number} place
 */
export function causeInBrief(recording, frame, place) {
  const { name } = culpritOf(recording, frame, place);
  return reasonOf(frame.reason[place]).name + (name && `: ${name}`);
}

/**
 * For how long it has had a reason.
 * @param {Recording} recording @param {{ tick: number, frame: MotionFrame }} pose
 * @param {number} place
 */
export function timeHeld({ tickRate }, { tick, frame }, place) {
  return `${(Math.max(tick - frame.heldSince[place], 0) / tickRate).toFixed(1)} s`;
}

/** The index of the agent that its order is about, or -1. @param {MotionFrame} frame */
export function targetOf({ order, target }, /** @type {number} */ place) {
  return ['chase', 'engage', 'follow'].includes(ORDERS[order[place]]) ? target[place] : -1;
}

/** @param {MotionFrame} frame @param {number} place @returns {Point | null} */
export function goalOf({ order, goalX, goalZ }, place) {
  const hasGoal = ['goal', 'route', 'group goal', 'wander'].includes(ORDERS[order[place]]);
  return hasGoal ? { x: goalX[place], z: goalZ[place] } : null;
}

/**
 * @typedef {object} Subject One agent of one side at one time.
 * @property {Recording} recording
 * @property {Side} side
 * @property {MotionFrame} frame
 * @property {number} place
 * @property {Details | null} details
 */

/** @param {Subject} subject */
export function orderInWords({ recording: { agents }, side, frame, place }) {
  const order = ORDERS[frame.order[place]];
  const goal = goalOf(frame, place);
  const other = agentName(agents, frame.target[place]);
  /** @type {Record<string, string>} */
  const words = {
    goal: `go to ${goal && pointInWords(agents, goal)}`,
    route: `follow a route that ends at ${goal && pointInWords(agents, goal)}`,
    'group goal': `go with its group to ${goal && pointInWords(agents, goal)}`,
    patrol: 'patrol',
    wander: `wander around ${goal && pointInWords(agents, goal)}`,
    chase: `chase ${other}`,
    engage: `engage ${other}`,
    follow: `follow ${other}`,
    velocity: 'hold a velocity',
    flee: `flee from ${side.layers[frame.target[place]]?.name}`,
  };
  if (!order) return '';
  const ending = ENDINGS[frame.ending[place]];
  return ending ? `${words[order]} (ended: ${ending})` : words[order];
}

/** @param {Subject} subject */
function whyMoving({ frame, place, details }) {
  if (details?.dodge.length) return 'It dodges danger that it expects on its way.';
  if (ORDERS[frame.order[place]] === 'flee') return 'It runs for ground that is clear of danger.';
  if (details?.route.length) return 'It takes a detour around danger.';
  return details?.partial
    ? 'Its path ends short of its goal, and it goes as near as it can.'
    : 'It is on its way.';
}

/** @param {Subject} subject */
function whyArrived({ recording, frame, place }) {
  const other = agentName(recording.agents, frame.target[place]);
  /** @type {Record<string, string>} */
  const reasons = {
    chase: `It has come within reach of ${other}.`,
    engage: `It is within its range of ${other}.`,
    follow: `It is at its place by ${other}.`,
    flee: 'It is far enough from danger to rest.',
    patrol: 'It pauses at a waypoint.',
    wander: 'It pauses between two walks.',
  };
  return reasons[ORDERS[frame.order[place]]] ?? 'It is at its goal, or in the crowd around it.';
}

/** @param {Subject} subject */
function whyIdle({ side, frame, place }) {
  const ending = ENDINGS[frame.ending[place]];
  if (ending === 'target lost') return 'The agent that its order was about has been removed.';
  if (ending === 'stopped') return 'The script has stopped it.';
  const isAboutToStart = side.firstTick === 0 && frame.order[place] >= 0 && !ending;
  return isAboutToStart ? 'It gets its order with the first step.' : 'It has no order.';
}

/** Why an agent does what it does. @param {Subject} subject */
export function reasonInWords(subject) {
  const { recording, side, frame, place } = subject;
  const { key } = stateOf(frame.state[place]);
  if (key === 'removed') return 'It has been taken out of the crowd.';
  if (key === 'host_moved') return 'The host moves it, and it heeds nobody.';
  if (!side.hasCrowd) return 'This engine tells its state and its velocity, but not its reasons.';
  if (frame.reason[place] !== NO_REASON) {
    return reasonOf(frame.reason[place]).why(culpritOf(recording, frame, place).name);
  }
  /** @type {Record<string, string>} */
  const reasons = {
    idle: whyIdle(subject),
    planning: 'It waits for its path: searches share a budget on each tick.',
    moving: whyMoving(subject),
    on_link: 'It crosses an off-mesh link.',
    arrived: whyArrived(subject),
    off_mesh: 'There is no floor within reach. It is placed as soon as some appears.',
    paused: 'It has been paused, and stands until it is resumed.',
    knocked_back: 'A knock-back carries it over the floor.',
  };
  return reasons[key] ?? 'The crowd gives no reason.';
}
