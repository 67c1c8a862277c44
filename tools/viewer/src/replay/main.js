// Opens the recording that the page holds, and connects the page's parts.
import { byId, find, make } from '../map/dom.js';
import { counted, decimal } from '../map/numbers.js';
import { connectAddress } from './address.js';
import { connectControls } from './controls.js';
import { Finder } from './finder.js';
import { Inspector } from './inspector.js';
import { legendPainter } from './legend.js';
import { MapView } from './map_view.js';
import { readRecording } from './recording.js';
import { Session } from './session.js';
import { thinningHeadline, thinningNotes } from './thinning.js';
import { Timeline } from './timeline.js';
/** @import { Recording } from './recording.js' */
/** @import { DeltaStream } from './delta_stream.js' */

/** In a lower window the plots start hidden. */
const LOWEST_WITH_PLOTS = 560;
/** In a window of this width, as in style.css, the panel's lists start folded. */
const NARROW = '(max-width: 760px)';

/** @param {Recording} recording */
function showHeading(recording) {
  const { title, agents, firstTick, lastTick, tickRate, maxBytes } = recording;
  document.title = `${title} \u2013 Throng replay`;
  byId('title').textContent = title;
  const [start, end] = [firstTick, lastTick].map((tick) => decimal(tick / tickRate));
  byId('summary').textContent = [
    counted(agents.total, 'agent'),
    firstTick > 0 ? `${start} to ${end} s` : `${end} s`,
    `${decimal(tickRate)} ticks a second`,
  ].join(' \u00b7 ');
  const notes = thinningNotes(recording);
  byId('thinned').hidden = notes.length === 0;
  byId('thinned').textContent = thinningHeadline(recording);
  byId('page-limit').textContent = decimal(maxBytes / 1e6);
  byId('thinned-notes').append(...notes.map((note) => make('li', '', note)));
}

/** @param {Recording} recording */
function showTotals({ sides, totals: { rows, notes } }) {
  byId('totals-part').hidden = rows.length + notes.length === 0;
  byId('totals').append(
    make('tr', '', make('td', ''), ...sides.map(({ name }) => make('th', '', name))),
    ...rows.map(({ name, cells }) =>
      make('tr', '', make('th', '', name), ...cells.map((cell) => make('td', '', cell))),
    ),
  );
  byId('notes').append(...notes.map((note) => make('li', '', note)));
}

/** Redraws when the window moves to a screen of another density. @param {Session} session */
function followDensity(session) {
  matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener(
    'change',
    () => {
      session.redraw();
      followDensity(session);
    },
    { once: true },
  );
}

/**
 * Reads through once, bit by bit, so that no jump has far to read.
 * @param {DeltaStream[]} streams
 */
function indexStreams(streams) {
  const unfinished = streams.filter((stream) => stream.addSeekPoint());
  if (unfinished.length > 0) setTimeout(() => indexStreams(unfinished));
}

function openPage() {
  const source = byId('recording');
  const recording = readRecording(source.textContent ?? '');
  source.remove();
  document.body.classList.toggle('no-plots', innerHeight < LOWEST_WITH_PLOTS);
  showHeading(recording);
  showTotals(recording);
  for (const id of ['found-part', 'totals-part'])
    find(`#${id}`, HTMLDetailsElement).open = !matchMedia(NARROW).matches;
  const session = new Session(recording);
  const views = recording.sides.map((_, index) => new MapView(session, index));
  const inspector = new Inspector(session);
  const finder = new Finder(session);
  const timeline = new Timeline(session);
  session.painters.push(
    (moments) => views.forEach((view, i) => view.paint(moments[i])),
    () => timeline.paint(),
    (moments) => inspector.paint(moments),
    legendPainter(session),
    (moments) => finder.paint(moments[session.selectedSide].pose),
    connectControls(session, finder),
    connectAddress(session),
  );
  followDensity(session);
  indexStreams(
    recording.sides.flatMap(({ motion, layers }) => [
      motion.stream,
      ...layers.map(({ track }) => track.stream),
    ]),
  );
}

try {
  openPage();
  byId('notice').hidden = true;
} catch (error) {
  byId('notice').textContent = `The replay cannot be opened. ${error}`;
}
