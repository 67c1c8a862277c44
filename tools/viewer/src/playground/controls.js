// The playground's buttons, lists and keys, and files that are dropped on it.
import { cameraActions, connectActions } from '../map/actions.js';
import { byId, find, make } from '../map/dom.js';
import { ALL_STOREYS } from '../map/shapes.js';
import { READY_SCENES } from './scenes.js';
import { TOOLS } from './tools.js';
/** @import { Reaction } from './alarm.js' */
/** @import { Page } from './page.js' */
/** @import { Task } from './troop.js' */

/** @param {string} id @param {(list: HTMLSelectElement) => void} choose */
function onChoice(id, choose) {
  const list = find(`#${id}`, HTMLSelectElement);
  list.addEventListener('change', () => choose(list));
}

/** @param {Page} page */
function connectLists(page) {
  byId('scene').prepend(...Object.keys(READY_SCENES).map((name) => make('option', '', name)));
  find('#scene', HTMLSelectElement).value = page.name;
  onChoice('scene', ({ value }) => page.open(value, READY_SCENES[value]()));
  onChoice('task', ({ value }) => page.stage.world.troop.setTask(/** @type {Task} */ (value)));
  onChoice('reaction', ({ value }) =>
    page.stage.world.alarm.react(/** @type {Reaction} */ (value)),
  );
  onChoice('floor', ({ selectedIndex }) => {
    page.stage.storey = page.stage.world.level.storeys[selectedIndex - 1] ?? ALL_STOREYS;
  });
  // The slider holds the count's square root, which gives small crowds their share of its length.
  const slider = find('#count', HTMLInputElement);
  slider.addEventListener('input', () => {
    page.resize(Number((slider.valueAsNumber ** 2).toPrecision(2)));
  });
  document.addEventListener('input', () => page.redraw());
}

/** @param {Page} page */
function connectFiles(page) {
  const chooser = find('#file', HTMLInputElement);
  chooser.addEventListener('change', () => {
    if (chooser.files?.[0]) page.openFile(chooser.files[0]);
    chooser.value = '';
  });
  document.addEventListener('dragover', (event) => event.preventDefault());
  document.addEventListener('drop', (event) => {
    event.preventDefault();
    const files = event.dataTransfer?.files ?? [];
    if (files.length === 1) page.openFile(files[0]);
    else page.say('Drop one navmesh file.');
  });
}

/** @param {Page} page */
export function connectControls(page) {
  connectLists(page);
  connectFiles(page);
  const camera = cameraActions(() => page.stage.camera);
  const tools = Object.keys(TOOLS).map(
    (id) => /** @type {const} */ ([id, () => (page.stage.tool = id)]),
  );
  const buttons = {
    ...camera.buttons,
    ...Object.fromEntries(tools),
    play: () => page.play(!page.playing),
    restart: () => page.open(page.name, page.stage.world.scene),
    edges: () => (page.stage.showsEdges = !page.stage.showsEdges),
    'put-out': () => page.stage.world.fire.putOut(page.stage.world.fire.flames),
    open: () => byId('file').click(),
    save: () => page.save(),
    about: () => find('#about-dialog', HTMLDialogElement).showModal(),
  };
  const keys = {
    ...camera.keys,
    ...Object.fromEntries(tools.map(([, choose], i) => [i + 1, choose])),
    ' ': buttons.play,
    m: buttons.edges,
    Escape: () => page.stage.select([]),
  };
  connectActions(buttons, keys, () => page.redraw());
}
