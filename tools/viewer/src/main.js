// Opens the recording that the page holds, and connects the page's parts.
import { connectControls } from './controls.js';
import { byId, make } from './dom.js';
import { Inspector } from './inspector.js';
import { legendPainter } from './legend.js';
import { MapView } from './map_view.js';
import { readRecording } from './recording.js';
import { Session } from './session.js';
import { thinningHeadline, thinningNotes } from './thinning.js';
import { Timeline } from './timeline.js';
import { counted, decimal } from './words.js';
/** @import { Recording } from './recording.js' */
/** @import { DeltaStream } from './delta_stream.js' */

/** In a lower window the plots start hidden. */
const LOWEST_WITH_PLOTS = 560;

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
  const session = new Session(recording);
  const views = recording.sides.map((_, index) => new MapView(session, index));
  const inspector = new Inspector(session);
  const timeline = new Timeline(session);
  session.painters.push(
    (moments) => views.forEach((view, i) => view.paint(moments[i])),
    () => timeline.paint(),
    (moments) => inspector.paint(moments),
    legendPainter(session),
    connectControls(session),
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
