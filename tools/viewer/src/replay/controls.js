// The buttons, lists and keys.
import { cameraActions, connectActions } from '../map/actions.js';
import { byId, find, make } from '../map/dom.js';
import { ALL_STOREYS } from '../map/shapes.js';
import { decimal } from '../map/numbers.js';
/** @import { Finder } from './finder.js' */
/** @import { Session } from './session.js' */

/** @param {string} id @param {string[]} names @param {(index: number) => void} choose */
function fillList(id, names, choose) {
  const list = find(`#${id}`, HTMLSelectElement);
  list.append(...names.map((name) => make('option', '', name)));
  list.disabled = list.length < 2;
  list.addEventListener('change', () => choose(list.selectedIndex));
}

/** Chooses a later or earlier entry, as a click would. @param {string} id @param {number} by */
function turnList(id, by, wraps = true) {
  const list = find(`#${id}`, HTMLSelectElement);
  const index = wraps ? (list.selectedIndex + by) % list.length : list.selectedIndex + by;
  if (index < 0 || index >= list.length) return;
  list.selectedIndex = index;
  list.dispatchEvent(new Event('change', { bubbles: true }));
}

/** @param {Session} session */
function connectLists(session) {
  const { agents, sides } = session.recording;
  const layers = sides.find((side) => side.layers.length > 0)?.layers ?? [];
  const storeys = session.storeys.length > 1 ? session.storeys : [];
  const value = (/** @type {string} */ id) => find(`#${id}`, HTMLSelectElement).value;
  fillList('colour', [], () => (session.colourBy = value('colour')));
  fillList('speed', [], () => (session.speed = Number(value('speed'))));
  fillList(
    'layer',
    layers.map(({ name }) => name),
    (index) => (session.layer = index - 1),
  );
  fillList(
    'floor',
    storeys.map(({ y }, i) => `${i + 1}: y ${decimal(agents.origin.y + y * agents.unit, 1)}`),
    (index) => session.chooseStorey(storeys[index - 1] ?? ALL_STOREYS),
  );
}

/**
 * The buttons that stand for an agent or a filter.
 * @param {Session} session @param {Finder} finder
 */
function connectChoices(session, finder) {
  const choose = (/** @type {Event} */ { target }) => {
    const button = target instanceof Element && target.closest('button:enabled');
    if (!(button instanceof HTMLElement)) return;
    if (button.dataset.place) session.show(Number(button.dataset.place));
    if (button.dataset.filter) finder.toggle(button.dataset.filter);
  };
  // While it plays, such a button is replaced before a click on it could end. Keys still click.
  document.addEventListener('mousedown', (event) => event.button === 0 && choose(event));
  document.addEventListener('click', (event) => event.detail === 0 && choose(event));
}

/** By the id of the button that does it. @param {Session} session @param {Finder} finder */
function buttonActions(session, finder) {
  const { recording } = session;
  return {
    play: () => session.play(!session.playing),
    back: () => session.step(-1),
    forward: () => session.step(1),
    start: () => session.seek(recording.firstTick),
    end: () => session.seek(recording.lastTick),
    overlaps: () => (session.marksOverlaps = !session.marksOverlaps),
    edges: () => (session.showsEdges = !session.showsEdges),
    plots: () => document.body.classList.toggle('no-plots'),
    follow: () => (session.follows = !session.follows && session.selected >= 0),
    deselect: () => session.select(-1),
    next: () => finder.step(1),
    previous: () => finder.step(-1),
    'clear-filter': () => finder.clear(),
    help: () => find('#help-dialog', HTMLDialogElement).showModal(),
    thinned: () => find('#thinned-dialog', HTMLDialogElement).showModal(),
  };
}

/** @param {Session} session @param {Finder} finder @returns {Record<string, () => unknown>} */
function keyActions(session, finder) {
  const buttons = buttonActions(session, finder);
  const second = Math.max(session.recording.tickRate, 1);
  return {
    ' ': buttons.play,
    ArrowLeft: buttons.back,
    ArrowRight: buttons.forward,
    'Shift+ArrowLeft': () => session.seek(session.time - second),
    'Shift+ArrowRight': () => session.seek(session.time + second),
    Home: buttons.start,
    End: buttons.end,
    '[': () => turnList('speed', -1, false),
    ']': () => turnList('speed', 1, false),
    c: () => turnList('colour', 1),
    l: () => turnList('layer', 1),
    PageUp: () => turnList('floor', 1, false),
    PageDown: () => turnList('floor', -1, false),
    o: buttons.overlaps,
    m: buttons.edges,
    p: buttons.plots,
    f: buttons.follow,
    '/': () => find('#search', HTMLInputElement).select(),
    n: buttons.next,
    'Shift+N': buttons.previous,
    Escape: () => (session.selected >= 0 ? buttons.deselect() : finder.clear()),
    '?': buttons.help,
  };
}

/**
 * Returns what keeps the buttons in step with the session.
 * @param {Session} session @param {Finder} finder
 */
export function connectControls(session, finder) {
  connectLists(session);
  connectChoices(session, finder);
  const camera = cameraActions(
    () => session.camera,
    () => (session.follows = false),
  );
  connectActions(
    { ...camera.buttons, ...buttonActions(session, finder) },
    { ...camera.keys, ...keyActions(session, finder) },
    () => session.redraw(),
  );
  const floors = find('#floor', HTMLSelectElement);
  return () => {
    const floor = session.storeys.indexOf(session.storey) + 1;
    if (floors.selectedIndex !== floor) floors.selectedIndex = floor;
    const pressed = {
      play: session.playing,
      overlaps: session.marksOverlaps,
      edges: session.showsEdges,
      follow: session.follows,
      plots: !document.body.classList.contains('no-plots'),
    };
    for (const [id, on] of Object.entries(pressed)) {
      if (byId(id).getAttribute('aria-pressed') !== `${on}`)
        byId(id).setAttribute('aria-pressed', `${on}`);
    }
  };
}
