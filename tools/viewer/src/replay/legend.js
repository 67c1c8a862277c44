// Says what the colours on the map mean. The rows of agents are buttons that filter.
import { ATTRACTING_RAMP, COLOURS, REPELLING_RAMP, SPEED_RAMP } from '../map/colours.js';
import { Change, byId, make, swatch } from '../map/dom.js';
import { decimal, thousands } from '../map/numbers.js';
import { REMOVED } from '../map/states.js';
import { facetsOf } from './filter.js';
/** @import { Moment, Session } from './session.js' */

const MOST_LISTED_GROUPS = 16;

/** @param {HTMLElement} mark @param {string} name */
function legendRow(mark, name) {
  return make('li', '', mark, make('span', 'name', name));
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
  /** @type {Session} */ { recording, colourBy, filter },
  /** @type {Moment[]} */ moments,
) {
  const facet = facetsOf(recording)[colourBy];
  /** @type {Map<number, number[]>} */
  const counts = new Map();
  moments.forEach(({ pose: { frame } }, side) =>
    frame.state.forEach((state, place) => {
      if (state === REMOVED) return;
      const key = facet.of(frame, place);
      const row = counts.get(key) ?? moments.map(() => 0);
      row[side]++;
      counts.set(key, row);
    }),
  );
  const rows = [...counts]
    .sort(([a], [b]) => a - b)
    .slice(0, MOST_LISTED_GROUPS)
    .map(([key, row]) => {
      const { name, colour } = facet.kind(key);
      const count = make('span', 'count', row.map(thousands).join(' | '));
      const button = make('button', '', swatch(colour), make('span', 'name', name), count);
      button.title = 'Show only these';
      button.dataset.filter = `${colourBy} ${key}`;
      button.setAttribute('aria-pressed', String(filter?.id === button.dataset.filter));
      return make('li', '', button);
    });
  const more = counts.size - rows.length;
  return more > 0 ? [...rows, make('li', 'count', `and ${thousands(more)} more`)] : rows;
}

/** @param {Session} session @param {Moment} moment */
function worldRows({ marksOverlaps }, { floor, barriers }) {
  const kinds = new Set(barriers.map(({ kind }) => kind));
  return [
    marksOverlaps ? [legendRow(ringMark(COLOURS.overlap), 'overlaps another')] : [],
    kinds.has('closed door')
      ? [legendRow(swatch(COLOURS.closedDoor, 'swatch box'), 'closed door')]
      : [],
    kinds.has('open door') ? [legendRow(swatch(COLOURS.openDoor, 'swatch line'), 'open door')] : [],
    kinds.has('obstacle') ? [legendRow(swatch(COLOURS.obstacle, 'swatch box'), 'obstacle')] : [],
    floor.links.length > 0 ? [legendRow(swatch(COLOURS.link, 'swatch line'), 'off-mesh link')] : [],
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
    const { colourBy, layer, marksOverlaps, filter, time } = session;
    if (!change.in(colourBy, layer, marksOverlaps, filter, Math.floor(time))) return;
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
