// The page around the map: the scene that is open, the clock, and the readings.
import { byId, find, make } from '../map/dom.js';
import { counted, decimal, thousands } from '../map/numbers.js';
import { openLevel } from './level.js';
import { sceneText } from './save.js';
import { sceneOn } from './scenes.js';
import { Stage } from './stage.js';
import { TOOLS } from './tools.js';
import { TICK_RATE, World } from './world.js';
/** @import { Scene } from './scenes.js' */

/** A machine that cannot keep up plays in slow motion, and stays quick to respond. */
const MOST_STEP_MILLISECONDS_IN_FRAME = 25;
const MOST_TICKS_BEHIND = 3;
/** By then a browser has started the download. */
const DOWNLOAD_MILLISECONDS = 60000;

/** @param {string} id @param {string} text */
function show(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

export class Page {
  playing = true;
  #pending = false;
  #clock = performance.now();
  /** The time that has passed since the last step, in ticks. */
  #behind = 0;

  /** @param {string} name @param {Scene} scene */
  constructor(name, scene) {
    this.name = name;
    this.stage = this.#stageOf(scene);
    this.#present();
    new ResizeObserver(() => this.#fitStage()).observe(byId('map'));
  }

  /** @param {Scene} scene */
  #stageOf(scene) {
    return new Stage(new World(scene), {
      redraw: () => this.redraw(),
      say: (message) => this.say(message),
    });
  }

  /** If this throws, the scene that was open stays. @param {string} name @param {Scene} scene */
  open(name, scene) {
    const { world } = this.stage;
    this.stage = this.#stageOf(scene);
    this.name = name;
    world.destroy();
    if (world.level !== scene.level) world.level.mesh.destroy();
    this.#present();
  }

  /** @param {File} file */
  async openFile(file) {
    try {
      this.open(file.name, sceneOn(await openLevel(file)));
      find('#scene', HTMLSelectElement).value = '';
    } catch (error) {
      const why = error instanceof Error ? error.message : error;
      const advice = 'This page takes a baked navmesh, such as "throng bake" writes.';
      this.say(`${file.name} cannot be opened: ${why}. ${advice}`);
    }
  }

  async save() {
    const text = await sceneText(this.stage.world);
    const href = URL.createObjectURL(new Blob([text], { type: 'application/json' }));
    const download = `${this.name.replace(/\.[^.]*$/, '').toLowerCase()}-scene.json`;
    Object.assign(make('a', ''), { href, download }).click();
    setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MILLISECONDS);
    this.say(`Saved as ${download}. Play it with "throng run".`);
  }

  /** @param {number} count */
  resize(count) {
    const { world } = this.stage;
    world.resize(count);
    this.stage.select(world.troop.units.filter((unit) => this.stage.selection.has(unit)));
    this.stage.frameCrowd();
    this.#showRoom(count);
  }

  /** @param {number} wanted */
  #showRoom(wanted) {
    const count = this.stage.world.troop.units.length - 1;
    this.say(count < wanted ? `The floor has room for only ${counted(count, 'agent')}.` : '');
  }

  /** @param {string} message Empty for none. */
  say(message) {
    show('message', message);
  }

  /** @param {boolean} playing */
  play(playing) {
    this.playing = playing;
    this.#clock = performance.now();
  }

  /** Sets the controls to a scene that has just been opened. */
  #present() {
    const { view, world } = this.stage;
    const { storeys } = world.level;
    byId('map').replaceChildren(view.root);
    show('own-scene', this.name);
    find('#count', HTMLInputElement).value = String(Math.sqrt(world.scene.count));
    find('#task', HTMLSelectElement).value = world.troop.task;
    find('#reaction', HTMLSelectElement).selectedIndex = 0;
    const floors = ['all', ...storeys.map(({ y }, i) => `${i + 1}: y ${decimal(y, 1)}`)];
    byId('floor').replaceChildren(...floors.map((floor) => make('option', '', floor)));
    byId('floor-part').hidden = storeys.length < 2;
    this.#showRoom(world.scene.count);
    this.#fitStage();
  }

  #fitStage() {
    this.stage.camera.resize(byId('map').clientWidth, byId('map').clientHeight);
    this.redraw();
  }

  redraw() {
    if (this.#pending) return;
    this.#pending = true;
    requestAnimationFrame(() => this.#paint());
  }

  #paint() {
    this.#pending = false;
    if (this.playing) this.#advance();
    this.stage.paint(this.playing ? Math.min(this.#behind, 1) : 1);
    this.#showReadings();
    if (this.playing) this.redraw();
  }

  #advance() {
    const now = performance.now();
    this.#behind = Math.min(
      this.#behind + ((now - this.#clock) * TICK_RATE) / 1000,
      MOST_TICKS_BEHIND,
    );
    this.#clock = now;
    for (
      ;
      this.#behind >= 1 && performance.now() - now < MOST_STEP_MILLISECONDS_IN_FRAME;
      this.#behind--
    ) {
      this.stage.world.step();
    }
  }

  #showReadings() {
    const { world, tool, selection } = this.stage;
    const milliseconds = world.meanStepMilliseconds();
    show('agents', thousands(world.troop.units.length - 1));
    show('step-time', Number.isNaN(milliseconds) ? '\u2013' : `${milliseconds.toFixed(2)} ms`);
    show('seconds', `${(world.tick / TICK_RATE).toFixed(1)} s`);
    show('selected', selection.size > 0 ? `${thousands(selection.size)} selected` : '');
    show('hint', TOOLS[tool].hint);
    for (const id of Object.keys(TOOLS)) byId(id).setAttribute('aria-pressed', `${id === tool}`);
    byId('edges').setAttribute('aria-pressed', `${this.stage.showsEdges}`);
    show('play', this.playing ? 'Pause' : 'Play');
  }
}
