// The buttons, lists and keys.
import { byId, find, make } from './dom.js';
import { ALL_STOREYS } from './floor.js';
import { decimal } from './words.js';
/** @import { Session } from './session.js' */

const ZOOM_STEP = 1.5;
const PAN_PIXELS = 80;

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
    (index) => (session.storey = storeys[index - 1] ?? ALL_STOREYS),
  );
}

/** Selects the agent whose index or name is typed. @param {Session} session */
function connectSearch(session) {
  const { names, places } = session.recording.agents;
  const field = find('#search', HTMLInputElement);
  field.addEventListener('input', () => field.setCustomValidity(''));
  field.addEventListener('keydown', ({ key }) => {
    const word = field.value;
    if (key === 'Escape') field.blur();
    if (key !== 'Enter' || !word) return;
    const place = names.includes(word) ? names.indexOf(word) : places.get(Number(word));
    if (place === undefined) {
      field.setCustomValidity('The page has no agent of this name or index.');
      field.reportValidity();
      return;
    }
    session.select(place);
    session.centreSelected();
    field.blur();
  });
}

/** By the id of the button that does it. @param {Session} session */
function buttonActions(session) {
  const { camera, recording } = session;
  return {
    play: () => session.play(!session.playing),
    back: () => session.step(-1),
    forward: () => session.step(1),
    start: () => session.seek(recording.firstTick),
    end: () => session.seek(recording.lastTick),
    'zoom-in': () => camera.zoom(ZOOM_STEP),
    'zoom-out': () => camera.zoom(1 / ZOOM_STEP),
    fit: () => {
      session.follows = false;
      camera.fit();
    },
    overlaps: () => (session.marksOverlaps = !session.marksOverlaps),
    edges: () => (session.showsEdges = !session.showsEdges),
    plots: () => document.body.classList.toggle('no-plots'),
    follow: () => (session.follows = !session.follows && session.selected >= 0),
    deselect: () => session.select(-1),
    help: () => find('#help-dialog', HTMLDialogElement).showModal(),
    thinned: () => find('#thinned-dialog', HTMLDialogElement).showModal(),
  };
}

/** @param {Session} session @returns {Record<string, () => unknown>} */
function keyActions(session) {
  const buttons = buttonActions(session);
  const second = Math.max(session.recording.tickRate, 1);
  const pan = (/** @type {number} */ right, /** @type {number} */ down) => () => {
    session.follows = false;
    session.camera.pan(right * PAN_PIXELS, down * PAN_PIXELS);
  };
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
    '+': buttons['zoom-in'],
    '=': buttons['zoom-in'],
    '-': buttons['zoom-out'],
    0: buttons.fit,
    w: pan(0, 1),
    a: pan(1, 0),
    s: pan(0, -1),
    d: pan(-1, 0),
    c: () => turnList('colour', 1),
    l: () => turnList('layer', 1),
    PageUp: () => turnList('floor', 1, false),
    PageDown: () => turnList('floor', -1, false),
    o: buttons.overlaps,
    m: buttons.edges,
    p: buttons.plots,
    f: buttons.follow,
    '/': () => find('#search', HTMLInputElement).select(),
    Escape: buttons.deselect,
    '?': buttons.help,
  };
}

/** @param {Session} session */
function connectKeys(session) {
  const actions = keyActions(session);
  document.addEventListener('keydown', (event) => {
    const { key, target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (target instanceof HTMLInputElement || document.querySelector('dialog[open]')) return;
    if (key === ' ' && target instanceof HTMLButtonElement) return;
    const shifted = event.shiftKey ? actions[`Shift+${key}`] : undefined;
    const action = shifted ?? actions[key.length === 1 ? key.toLowerCase() : key];
    if (!action) return;
    event.preventDefault();
    action();
    session.redraw();
  });
}

/** Returns what keeps the buttons in step with the session. @param {Session} session */
export function connectControls(session) {
  connectLists(session);
  connectSearch(session);
  connectKeys(session);
  document.addEventListener('change', () => session.redraw());
  for (const [id, action] of Object.entries(buttonActions(session))) {
    // A click leaves the focus alone, so that the space bar still plays rather than clicks again.
    byId(id).addEventListener('mousedown', (event) => event.preventDefault());
    byId(id).addEventListener('click', () => {
      action();
      session.redraw();
    });
  }
  for (const dialog of document.querySelectorAll('dialog')) {
    find('button', HTMLElement, dialog).addEventListener('click', () => dialog.close());
  }
  return () => {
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
