// Says exactly what a recording leaves out.
import { counted, decimal, thousands } from '../map/numbers.js';
/** @import { Layer, Recording, Side } from './recording.js' */

/** Empty if every tick was kept. @param {string} what @param {Side} side */
function keptTicks(what, side, /** @type {{ ticks: Uint32Array }} */ track) {
  const { ticks } = track;
  // Nothing is inspected before the first step.
  const unseen = track === side.details || track === side.watched ? 1 : 0;
  const all = side.lastTick - side.firstTick + 1 - unseen;
  if (ticks.length >= all) return '';
  if (ticks.length === 0) return `${what}: not kept.`;
  const gaps = ticks
    .subarray(1)
    .map((tick, i) => tick - ticks[i])
    .sort();
  const [least, most] = [gaps[0], gaps[gaps.length - 1]];
  const range = least === most ? counted(most, 'tick') : `${least} to ${counted(most, 'tick')}`;
  const apart = gaps.length > 0 ? `, ${range} apart` : '';
  const last = ticks[ticks.length - 1];
  const end = last < side.lastTick ? `, and none after tick ${thousands(last)}` : '';
  return `${what}: kept at ${thousands(ticks.length)} of ${thousands(all)} ticks${apart}${end}.`;
}

/** @param {string} what @param {{ lateTicks: number }} track */
function lateChanges(what, { lateTicks }) {
  return lateTicks > 0 ? `${what}: out of date at ${counted(lateTicks, 'tick')}.` : '';
}

/** @param {Side} side @param {Layer} layer */
function layerNotes(side, { name, track }) {
  const merged = track.at(side.lastTick).merged[0];
  return [
    keptTicks(`Layer ${name}`, side, track),
    merged > 1 ? `Layer ${name}: the strongest of up to ${merged} \u00d7 ${merged} cells.` : '',
  ];
}

/** @param {Recording} recording @param {Side} side */
function sideNotes({ agents }, side) {
  const leftOut = side.floor.at(side.lastTick).leftOut[0];
  const inspected = side.hasCrowd && agents.count > 0;
  return [
    keptTicks('Positions, states, orders and causes', side, side.motion),
    inspected ? keptTicks('Paths, neighbours, walls and plans', side, side.details) : '',
    inspected && agents.watched.length > 0 ? keptTicks('Watched agents', side, side.watched) : '',
    ...side.layers.flatMap((layer) => layerNotes(side, layer)),
    keptTicks('Plots (with the slowest step between)', side, side.plots),
    lateChanges('Doors and obstacles', side.barriers),
    lateChanges('Tiles', side.floor),
    leftOut > 0
      ? `Floor: the ${thousands(leftOut)} polygons and links that lie furthest from the ` +
        "middle of the crowd's start are left out."
      : '',
  ].filter((note) => note);
}

/** One sentence for each thing that was thinned. @param {Recording} recording */
export function thinningNotes(recording) {
  const { agents, barriers, sides } = recording;
  const notes = sides.flatMap((side) =>
    sideNotes(recording, side).map((note) =>
      sides.length > 1 ? `${side.name} \u2013 ${note}` : note,
    ),
  );
  if (barriers.isCutShort) {
    notes.push(
      `Names of doors and obstacles: the first ${thousands(barriers.names.length)} are kept.`,
    );
  }
  if (agents.count === agents.total) return notes;
  const watched = agents.watched.length > 0 ? ', and those that are watched' : '';
  return [
    `Agents: ${thousands(agents.count)} of ${thousands(agents.total)} are shown (1 in ` +
      `${agents.stride}${watched}). Plots and overlap marks count them all.`,
    ...notes,
  ];
}

/** A few words for the page's heading. @param {Recording} recording */
export function thinningHeadline({ agents, sides }) {
  if (agents.count < agents.total) return `Thinned: 1 agent in ${agents.stride}`;
  const gap = Math.max(
    ...sides.map(
      (side) => (side.lastTick - side.firstTick + 1) / Math.max(side.motion.ticks.length, 1),
    ),
  );
  return gap > 1 ? `Thinned: 1 tick in ${decimal(gap, gap < 1.1 ? 3 : 1)}` : 'Details thinned';
}
