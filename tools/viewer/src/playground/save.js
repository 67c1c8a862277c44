// Writes a world as a scene that `throng run` plays: one file, with its floor inside.
import { CAUTION, FIRE, PLAYER, byOrder, triple } from './orders.js';
import { TICK_RATE } from './world.js';
/** @import { Troop } from './troop.js' */
/** @import { World } from './world.js' */

const SECONDS = 60;

/** @param {Blob} blob @returns {Promise<string>} */
function dataUri(blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });
}

/** The package's names in a scene's spelling. @param {object} def */
function snakeCased(def) {
  const spell = (/** @type {string} */ key) =>
    key.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
  return Object.fromEntries(Object.entries(def).map(([key, value]) => [spell(key), value]));
}

/** @param {Troop} troop */
function agentsOf(troop) {
  const { units, playerGoal, scene } = troop;
  return units.map((unit, place) => {
    // One that is on a link may be far from any floor.
    const position = triple(scene.level.snap(troop.positionOf(place)));
    if (place === 0) {
      const goal = playerGoal ? triple(playerGoal) : undefined;
      return { name: PLAYER, position, ...snakeCased(troop.playerDef), host_moved: true, goal };
    }
    const order = unit.escape ?? unit.order;
    return {
      position,
      ...snakeCased(troop.def),
      avoids: { layer: FIRE, caution: CAUTION },
      ...(order && 'group_goal' in order ? {} : order),
    };
  });
}

/** A scene gives one order to several listed agents only in its script. @param {Troop} troop */
function scriptOf({ units }) {
  return [
    ...byOrder([...units.keys()], (place) => units[place].escape ?? units[place].order),
  ].flatMap(([order, agents]) =>
    order && 'group_goal' in order ? [{ at: 0, agents, ...order }] : [],
  );
}

/**
 * Each entry of a key has a line of its own, so that the file can be edited.
 * @param {unknown} value
 */
function layOut(value) {
  if (typeof value !== 'object' || !value || Object.keys(value).length === 0)
    return JSON.stringify(value);
  const isList = Array.isArray(value);
  const lines = Object.entries(value).map(
    ([key, entry]) => (isList ? '' : `${JSON.stringify(key)}: `) + JSON.stringify(entry),
  );
  return `${isList ? '[' : '{'}\n    ${lines.join(',\n    ')}\n  ${isList ? ']' : '}'}`;
}

/** Everything starts where it is now, with the order that it has now. @param {World} world */
export async function sceneText({ level, troop, props, fire }) {
  const obstacles = props.obstacles.map(({ name, volume }) => [
    name,
    { ...snakeCased(volume), base: triple(volume.base) },
  ]);
  const doors = props.doors.map(({ name, polygons, kind }) => [
    name,
    {
      points: polygons.map((i) => triple(level.snap(level.centreOf(i)))),
      open: kind === 'open door',
    },
  ]);
  const scene = {
    version: 1,
    duration: SECONDS,
    tick_rate: TICK_RATE,
    obstacles: Object.fromEntries(obstacles),
    doors: Object.fromEntries(doors),
    layers: { [FIRE]: { ...fire.layerDef, stamp: fire.stamp } },
    sources: fire.flames.map(({ position }) => ({ layer: FIRE, position: triple(position) })),
    agents: agentsOf(troop),
    script: scriptOf(troop),
    ...(level.file.bake && { bake: level.file.bake }),
    [level.file.key]: await dataUri(level.file.bytes),
  };
  const keys = Object.entries(scene).map(([key, value]) => `  "${key}": ${layOut(value)}`);
  return `{\n${keys.join(',\n')}\n}\n`;
}
