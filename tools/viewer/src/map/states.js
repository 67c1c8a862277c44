// The library's states and reasons, in words and colours.
import { UNGROUPED_COLOUR } from './colours.js';

/** @typedef {{ key: string, name: string, colour: string }} Kind `key` is the library's name. */

/** In place of a state. */
export const REMOVED = -1;
export const MOVED_BY_HOST = -2;
export const NO_REASON = 0;

/**
 * In the order of `AgentState`. The word "arrived" is kept for the figure that the metrics have.
 * @type {Kind[]}
 */
const STATES = [
  { key: 'idle', name: 'idle', colour: '#9aa3b5' },
  { key: 'planning', name: 'planning', colour: '#aa8cff' },
  { key: 'moving', name: 'moving', colour: '#48beff' },
  { key: 'waiting', name: 'waiting', colour: '#fadc5a' },
  { key: 'on_link', name: 'on a link', colour: '#46dcd2' },
  { key: 'arrived', name: 'order met', colour: '#6edc8c' },
  { key: 'nearest', name: 'as near as it can get', colour: '#ff9f43' },
  { key: 'blocked', name: 'blocked', colour: '#ff6b6b' },
  { key: 'off_mesh', name: 'off the mesh', colour: '#ff8fd8' },
  { key: 'paused', name: 'paused', colour: '#f2f4f8' },
  { key: 'knocked_back', name: 'knocked back', colour: '#c9a27e' },
  { key: 'leash_spent', name: 'leash spent', colour: '#c8e06a' },
];
const HOSTS_STATE = { key: 'host_moved', name: 'moved by the host', colour: '#ffffff' };
const REMOVED_STATE = { key: 'removed', name: 'removed', colour: UNGROUPED_COLOUR };

/**
 * In the order of `Reason`. `why` takes the culprit's name, which may be empty.
 * @type {(Kind & { why: (by: string) => string })[]}
 */
const REASONS = [
  { key: 'none', name: 'not held up', colour: '#6b7488', why: () => 'Nothing holds it up.' },
  {
    key: 'door',
    name: 'closed door',
    colour: '#ff6b6b',
    why: (by) => `${by ? `The closed door ${by}` : 'A closed door'} cuts its path.`,
  },
  {
    key: 'obstacle',
    name: 'obstacle',
    colour: '#e0b784',
    why: (by) => `${by ? `The obstacle ${by}` : 'An obstacle'} is in its way.`,
  },
  {
    key: 'agent',
    name: 'another agent',
    colour: '#ff8fd8',
    why: (by) => `One agent${by && `, ${by},`} is in its way.`,
  },
  {
    key: 'crowd',
    name: 'crowd',
    colour: '#fadc5a',
    why: (by) => `A crowd is in its way${by && `, with ${by} just ahead`}.`,
  },
  {
    key: 'turn',
    name: 'its turn',
    colour: '#48beff',
    why: (by) => `It waits for its turn to pass${by && `, after ${by}`}.`,
  },
  {
    key: 'too_wide',
    name: 'too wide',
    colour: '#aa8cff',
    why: () => 'It is too wide for the way to its goal.',
  },
  {
    key: 'no_way',
    name: 'no way',
    colour: '#ff9f43',
    why: () => 'No floor that it may walk on was found to lead where it is sent.',
  },
  {
    key: 'too_far',
    name: 'too far',
    colour: '#46dcd2',
    why: () => 'The way is longer than its order allows.',
  },
  { key: 'leash', name: 'leash', colour: '#c8e06a', why: () => 'Its leash has run out.' },
  { key: 'danger', name: 'danger', colour: '#f2f4f8', why: () => 'It waits for danger to pass.' },
  {
    key: 'too_tall',
    name: 'too tall',
    colour: '#7f8cff',
    why: () => 'It is too tall for the way to its goal.',
  },
  {
    key: 'formation',
    name: 'formation',
    colour: '#6edc8c',
    why: (by) => `It waits in its formation${by && ` for ${by}`}.`,
  },
];

/** @param {number} state */
export function stateOf(state) {
  return state === MOVED_BY_HOST ? HOSTS_STATE : (STATES[state] ?? REMOVED_STATE);
}

/** @param {number} reason */
export function reasonOf(reason) {
  return REASONS[reason] ?? REASONS[NO_REASON];
}
