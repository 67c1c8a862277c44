// What agents do when fire is near. All of them dodge it. On top of that they may flee or hide.
import { distance } from './fire.js';
import { FIRE, triple } from './orders.js';
import { answerTo } from './queries.js';
/** @import { Vec3 } from 'throng' */
/** @import { Fire } from './fire.js' */
/** @import { Order } from './orders.js' */
/** @import { Troop, Unit } from './troop.js' */

/** @typedef {'dodge' | 'flee' | 'cover'} Reaction */

// In metres.
const ALARM_RANGE = 14;
const SAFE_DISTANCE = 20;
const LONGEST_RUN_FOR_COVER = 30;

// These spread the work over the steps.
const LOOKS_IN_STEP = 300;
const ESCAPES_IN_STEP = 8;

const MOST_WATCHING_FLAMES = 8;
const SPOTS_TO_CHOOSE_FROM = 48;

export class Alarm {
  /** @type {Reaction} */
  #reaction = 'dodge';
  #nextPlace = 0;
  /** The flames against which each escape was planned. @type {WeakMap<Unit, Fire['flames']>} */
  #planned = new WeakMap();

  /** @param {Troop} troop @param {Fire} fire */
  constructor(troop, fire) {
    this.troop = troop;
    this.fire = fire;
    this.scale = troop.scene.level.scale;
  }

  /** @param {Reaction} reaction */
  react(reaction) {
    this.#reaction = reaction;
    this.#callBack();
  }

  #callBack() {
    const escaped = this.troop.units.filter(({ escape }) => escape);
    for (const unit of escaped) unit.escape = null;
    this.troop.carryOut(escaped);
  }

  /** Call before each step. */
  update() {
    const { troop, fire } = this;
    if (this.#reaction === 'dodge' || fire.flames.length === 0) {
      this.#callBack();
      return;
    }
    const count = troop.units.length - 1;
    let escapes = 0;
    for (let look = 0; look < Math.min(LOOKS_IN_STEP, count) && escapes < ESCAPES_IN_STEP; look++) {
      this.#nextPlace = (this.#nextPlace % count) + 1;
      const unit = troop.units[this.#nextPlace];
      if (unit.escape && ('flees' in unit.escape || this.#planned.get(unit) === fire.flames))
        continue;
      const position = troop.positionOf(this.#nextPlace);
      if (fire.near(position, ALARM_RANGE * this.scale).length === 0) continue;
      const flight = { flees: FIRE, safe_distance: SAFE_DISTANCE * this.scale };
      unit.escape = (this.#reaction === 'cover' && this.#findCover(unit, position)) || flight;
      this.#planned.set(unit, fire.flames);
      troop.carryOut([unit]);
      escapes++;
    }
  }

  /**
   * The nearest spot that the nearest flames do not see, and that nobody else is heading for.
   * @param {Unit} unit @param {Vec3} from @returns {Order}
   */
  #findCover(unit, from) {
    const { fire, troop, scale } = this;
    const watchers = fire.flames
      .map(({ position }) => position)
      .sort((a, b) => distance(a, from) - distance(b, from))
      .slice(0, MOST_WATCHING_FLAMES);
    const spacing = 2.5 * troop.def.radius;
    const options = {
      walkDistance: LONGEST_RUN_FOR_COVER * scale,
      distanceCost: 0.1 / scale,
      watchers,
      spacing,
    };
    const claimed = troop.units.flatMap((other) =>
      other !== unit && other.escape && 'goal' in other.escape ? [other.escape.goal] : [],
    );
    const isFree = (/** @type {Vec3} */ spot) =>
      claimed.every(([x, y, z]) => distance({ x, y, z }, spot) > 0.8 * spacing);
    const spots = answerTo(() =>
      fire.map.bestSpots(fire.layer, from, SPOTS_TO_CHOOSE_FROM, { ...options, sight: 'hidden' }),
    );
    const spot = spots?.find(({ position }) => isFree(position));
    return spot ? { goal: triple(spot.position) } : null;
  }
}
