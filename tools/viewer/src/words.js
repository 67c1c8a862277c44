// Puts numbers, orders and states into words.
import { REMOVED, STATES, speedOf } from './moment.js';
/** @import { Details } from './moment.js' */
/** @import { RecordedAgents, MotionFrame, Point, Recording, Side } from './recording.js' */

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

const WITH_COMMAS = new Intl.NumberFormat('en', { maximumFractionDigits: 4 });

/** An agent below this share of the speed that it wants is held up. */
const HELD_UP_SHARE = 0.5;
/** Radians between the wanted and the chosen velocity that count as steering. */
const STEERING_ANGLE = 0.15;

/** @param {number} value @param {number} decimals */
export function decimal(value, decimals = 2) {
  return String(Number(value.toFixed(decimals)));
}

/** @param {number} count */
export function thousands(count) {
  return WITH_COMMAS.format(count);
}

/** @param {number} count @param {string} noun */
export function counted(count, noun) {
  return `${thousands(count)} ${noun}${count === 1 ? '' : 's'}`;
}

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

/** @param {number} state */
export function stateName(state) {
  return state === REMOVED ? 'removed' : (STATES[state] ?? `state ${state}`);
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
function whyMoving({ recording, frame, place, details }) {
  if (!details) return 'It is on its way.';
  if (details.dodge.length > 0) return 'It dodges danger that it expects on its way.';
  if (ORDERS[frame.order[place]] === 'flee') return 'It runs for ground that is clear of danger.';
  if (details.route.length > 0) return 'It takes a detour around danger.';
  const { wanted, chosen, neighbours } = details;
  const wantedSpeed = Math.hypot(wanted.x, wanted.z);
  const turn = Math.atan2(
    wanted.x * chosen.z - wanted.z * chosen.x,
    wanted.x * chosen.x + wanted.z * chosen.z,
  );
  const limit = details.partial ? ' Its goal is out of reach, so it goes as near as it can.' : '';
  if (speedOf(recording, frame, place) < HELD_UP_SHARE * wantedSpeed) {
    const cause = neighbours.length > 0 ? 'held up by others' : 'held up by a wall or a turn';
    return `It has under half its wanted speed: ${cause}, or speeding up.${limit}`;
  }
  if (Math.abs(turn) > STEERING_ANGLE) {
    const degrees = Math.round((Math.abs(turn) * 180) / Math.PI);
    return `It steers ${degrees}\u00b0 off its wanted heading, around what is ahead.${limit}`;
  }
  return `It keeps to the heading that it wants.${limit}`;
}

/** @param {Subject} subject */
function whyWaiting({ recording, frame, place, details }) {
  if (details?.dodge.length) return 'It waits for danger to pass.';
  const passage = details?.corners[0]?.isLink
    ? 'its turn at a link'
    : 'its turn at a narrow passage, or stands aside for another';
  if (!['chase', 'engage'].includes(ORDERS[frame.order[place]])) {
    return `It waits for ${passage}.`;
  }
  const target = agentName(recording.agents, frame.target[place]);
  const atItsPlace =
    details && details.length < 2 * recording.agents.radius[place] * recording.agents.unit;
  const ring = `a place within reach of ${target}`;
  return atItsPlace ? `It waits for ${ring}.` : `It waits for ${ring}, or for ${passage}.`;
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
function whyEnded({ frame, place }) {
  /** @type {Record<string, string>} */
  const reasons = {
    'too far': 'It gave up: the way is longer than its order allows.',
    blocked: 'It gave up: the way is shut, or it was stuck for too long.',
    'target lost': 'The agent that its order was about has been removed.',
    stopped: 'The script has stopped it.',
  };
  return reasons[ENDINGS[frame.ending[place]]];
}

/** Why an agent does what it does. @param {Subject} subject */
export function reasonInWords(subject) {
  const { recording, side, frame, place } = subject;
  const state = stateName(frame.state[place]);
  if (state === 'removed') return 'It has been taken out of the crowd.';
  if (recording.agents.hostMoved[place]) return 'The host moves it, and it heeds nobody.';
  if (!side.hasCrowd) return 'This engine tells its state and its velocity, but not its reasons.';
  /** @type {Record<string, () => string>} */
  const reasons = {
    idle: () =>
      whyEnded(subject) ??
      (subject.side.firstTick === 0 && orderInWords(subject) && frame.ending[place] < 0
        ? 'It gets its order with the first step.'
        : 'It has no order.'),
    planning: () => 'It waits for its path: searches share a budget on each tick.',
    moving: () => whyMoving(subject),
    waiting: () => whyWaiting(subject),
    'on a link': () => 'It crosses an off-mesh link.',
    arrived: () => whyArrived(subject),
    'as near as it can get': () => 'No way leads to its goal, and the floor comes no nearer.',
    blocked: () => whyEnded(subject) ?? 'It gave up: the way is shut or too long.',
    'off the mesh': () => 'There is no floor within reach. It is placed as soon as some appears.',
    paused: () => 'It has been paused, and stands until it is resumed.',
    'knocked back': () => 'A knock-back carries it over the floor.',
    'leash spent': () => 'Its leash has run out.',
  };
  return reasons[state]?.() ?? '';
}
