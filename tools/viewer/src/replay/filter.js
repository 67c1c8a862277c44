// Which agents the user is looking for: those of a legend's row, or those that a search finds.
import { groupColour } from '../map/colours.js';
import { NO_REASON, reasonOf, stateOf } from '../map/states.js';
import { culpritOf, groupName } from './words.js';
/** @import { Kind } from '../map/states.js' */
/** @import { MotionFrame, Recording } from './recording.js' */

/**
 * @typedef {object} Filter
 * @property {string} id The same for two filters that admit the same.
 * @property {string} name
 * @property {(frame: MotionFrame, place: number) => boolean} admits
 */
/**
 * One way to sort agents into kinds.
 * @typedef {object} Facet
 * @property {(frame: MotionFrame, place: number) => number} of
 * @property {(value: number) => Kind} kind
 */

/** @param {Recording} recording @returns {Record<string, Facet>} */
export function facetsOf({ agents }) {
  return {
    group: {
      of: (_, place) => agents.group[place],
      kind: (group) => ({ key: '', name: groupName(agents, group), colour: groupColour(group) }),
    },
    state: { of: (frame, place) => frame.state[place], kind: stateOf },
    reason: { of: (frame, place) => frame.reason[place] ?? NO_REASON, kind: reasonOf },
  };
}

/** @param {Recording} recording @param {string} id Like "state 3". @returns {Filter} */
export function kindFilter(recording, id) {
  const [name, value] = id.split(' ');
  const { of, kind } = facetsOf(recording)[name];
  return { id, name: kind(+value).name, admits: (frame, place) => of(frame, place) === +value };
}

/** @param {string} text */
function plain(text) {
  return text
    .toLowerCase()
    .replace(/[\s_]+/g, ' ')
    .trim();
}

/**
 * The index in the scene of the one agent that a search names, as in "Ogre", "agent 6" or "6".
 * @param {Recording} recording @param {string} text
 */
export function namedAgent({ agents: { names, indices } }, text) {
  const wanted = plain(text);
  const place = names.includes(text)
    ? names.indexOf(text)
    : names.findIndex((name) => plain(name) === wanted);
  if (wanted && place >= 0) return indices[place];
  const digits = /^(?:agent ?)?#?(\d+)$/.exec(wanted)?.[1];
  return digits === undefined ? undefined : Number(digits);
}

/** Remembers each answer. @param {(value: number) => boolean} test */
function remembered(test) {
  /** @type {Map<number, boolean>} */
  const answers = new Map();
  return (/** @type {number} */ value) => {
    if (!answers.has(value)) answers.set(value, test(value));
    return answers.get(value);
  };
}

/**
 * Admits those with the text in their name, group, state, reason or culprit.
 * @param {Recording} recording @param {string} text @returns {Filter | null}
 */
export function searchFilter(recording, text) {
  const wanted = plain(text);
  if (!wanted) return null;
  const { agents } = recording;
  const filter = { id: `search ${wanted}`, name: `\u201c${text.trim()}\u201d` };
  if (wanted === 'stuck' || wanted === 'held') {
    return { ...filter, admits: (frame, place) => frame.reason[place] > NO_REASON };
  }
  // A number counts as a whole, so that "agent 6" does not find agent 60, nor "group 1" group 10.
  const holdsText = (/** @type {string} */ name) =>
    plain(name)
      .split(wanted)
      .slice(1)
      .some((rest) => !/\d\d/.test(wanted.slice(-1) + rest[0]));
  const index = namedAgent(recording, text);
  const isNamed = agents.names.map(
    (name, place) => agents.indices[place] === index || holdsText(name),
  );
  const kinds = Object.values(facetsOf(recording)).map(({ of, kind }) => ({
    of,
    fits: remembered((value) => holdsText(kind(value).name) || plain(kind(value).key) === wanted),
  }));
  const isIndex = index !== undefined && /\d$/.test(wanted);
  return {
    ...filter,
    admits: (frame, place) => {
      if (isIndex) return agents.indices[place] === index;
      if (isNamed[place] || kinds.some(({ of, fits }) => fits(of(frame, place)))) return true;
      const { agent, name } = culpritOf(recording, frame, place);
      return agent < 0 ? holdsText(name) : agent === index;
    },
  };
}
