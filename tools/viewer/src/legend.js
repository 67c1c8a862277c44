// Says what the colours on the map mean.
import { ATTRACTING_RAMP, COLOURS, REPELLING_RAMP, SPEED_RAMP } from './colours.js';
import { Change, byId, make, swatch } from './dom.js';
import { groupColour, stateColour } from './draw_agents.js';
import { REMOVED } from './moment.js';
import { decimal, groupName, stateName, thousands } from './words.js';
/** @import { Moment, Session } from './session.js' */

const MOST_LISTED_GROUPS = 16;

/** @param {HTMLElement} mark @param {string} name @param {string} count */
function legendRow(mark, name, count = '') {
  return make('li', '', mark, make('span', 'name', name), make('span', 'count', count));
}

/** @param {string} name @param {string[]} ramp @param {number} low @param {number} high */
function rampRow(name, ramp, low, high) {
  const bar = swatch(`linear-gradient(to right, ${ramp.join()})`, 'ramp');
  return make('li', '', make('span', 'name', name), decimal(low, 4), bar, decimal(high, 4));
}

/** @param {string} colour */
function ringMark(colour) {
  const ring = make('i', 'swatch ring');
  ring.style.borderColor = colour;
  return ring;
}

/** A row for each key that an agent has, with its count on each side. */
function countedRows(
  /** @type {Session} */ { recording: { agents }, colourBy },
  /** @type {Moment[]} */ moments,
) {
  const byGroup = colourBy === 'group';
  /** @type {Map<number, number[]>} */
  const counts = new Map();
  moments.forEach(({ pose: { frame } }, side) =>
    frame.state.forEach((state, place) => {
      if (state === REMOVED) return;
      const key = byGroup ? agents.group[place] : state;
      const row = counts.get(key) ?? moments.map(() => 0);
      row[side]++;
      counts.set(key, row);
    }),
  );
  const rows = [...counts]
    .sort(([a], [b]) => a - b)
    .slice(0, MOST_LISTED_GROUPS)
    .map(([key, row]) =>
      legendRow(
        swatch((byGroup ? groupColour : stateColour)(key)),
        byGroup ? groupName(agents, key) : stateName(key),
        row.map(thousands).join(' | '),
      ),
    );
  const more = counts.size - rows.length;
  return more > 0 ? [...rows, make('li', 'count', `and ${thousands(more)} more`)] : rows;
}

/** @param {Session} session @param {Moment} moment */
function worldRows({ time, marksOverlaps }, { side }) {
  const { open, closed, x } = side.barriers.at(time);
  return [
    marksOverlaps ? [legendRow(ringMark(COLOURS.overlap), 'overlaps another')] : [],
    closed.length > 0 ? [legendRow(swatch(COLOURS.closedDoor, 'swatch box'), 'closed door')] : [],
    open.length > 0 ? [legendRow(swatch(COLOURS.openDoor, 'swatch line'), 'open door')] : [],
    x.length > 0 ? [legendRow(swatch(COLOURS.obstacle, 'swatch box'), 'obstacle')] : [],
    side.floor.at(time).bothWays.length > 0
      ? [legendRow(swatch(COLOURS.link, 'swatch line'), 'off-mesh link')]
      : [],
  ].flat();
}

/** @param {Session} session */
function heatRows({ recording, layer: index, time }) {
  const layer = recording.sides.map(({ layers }) => layers[index]).find((found) => found);
  if (!layer) return [];
  const attracts = layer.track.at(time).value.some((value) => value < 0);
  const ramp = attracts
    ? [...[...ATTRACTING_RAMP].reverse(), COLOURS.lowFloor, ...REPELLING_RAMP]
    : REPELLING_RAMP;
  return [rampRow(layer.name, ramp, attracts ? -layer.cap : 0, layer.cap)];
}

/** @param {Session} session */
export function legendPainter(session) {
  const change = new Change();
  return (/** @type {Moment[]} */ moments) => {
    const { colourBy, layer, marksOverlaps, time } = session;
    if (!change.in(colourBy, layer, marksOverlaps, Math.floor(time))) return;
    const agentRows =
      colourBy === 'speed'
        ? [rampRow('speed', SPEED_RAMP, 0, session.topSpeed)]
        : countedRows(session, moments);
    byId('legend').replaceChildren(
      ...agentRows,
      ...heatRows(session),
      ...worldRows(session, moments[0]),
    );
  };
}
