// The player and the agents: how many there are, what they have been told, and where they stand.
import { CAUTION, FIRE, PLAYER, byOrder, give, triple } from './orders.js';
import { answerTo } from './queries.js';
import { Spawner } from './spawn.js';
/** @import { AgentId, Crowd, Vec3 } from 'throng' */
/** @import { Shape } from '../map/shapes.js' */
/** @import { Order } from './orders.js' */
/** @import { Scene } from './scenes.js' */

/** @typedef {'chase' | 'cross' | 'wander' | 'stand'} Task */
/**
 * @typedef {object} Unit
 * @property {AgentId} id
 * @property {number} team The index of its home, or -1 for the player.
 * @property {Vec3} start
 * @property {Order} order Its task, or where the user has sent it.
 * @property {Order} escape While it has one, that takes the place of its order.
 */

// In metres and seconds.
const SPEED = 3.5;
const ACCELERATION = 8;
const PLAYER_SPEED = 14;
const GAP_TO_STRIKE = 0.6;
const WANDER_RANGE = 12;

export class Troop {
  /** The player comes first. An agent's `place` is its position here. @type {Unit[]} */
  units = [];
  /** x, y and z of each, after the last step and before it. */
  positions = new Float32Array(0);
  lastPositions = new Float32Array(0);
  facings = new Float32Array(0);
  states = new Uint32Array(0);
  /** @type {Vec3 | null} */
  playerGoal = null;
  /**
   * While it runs. The crowd slides it there, and may leave it a little behind at a corner.
   * @type {Vec3 | null}
   */
  #playerAt = null;
  #ids = new BigUint64Array(0);

  /** @param {Crowd} crowd @param {Scene} scene */
  constructor(crowd, scene) {
    const { radius, scale, floor } = scene.level;
    this.crowd = crowd;
    this.scene = scene;
    this.task = scene.task;
    this.def = {
      radius,
      height: floor.agentHeight,
      maxSpeed: SPEED * scale,
      acceleration: ACCELERATION * scale,
    };
    this.playerDef = { ...this.def, radius: 2 * radius, maxSpeed: PLAYER_SPEED * scale };
    this.player = crowd.add(scene.player, { ...this.playerDef, hostMoved: true });
    this.units.push({ id: this.player, team: -1, start: scene.player, order: null, escape: null });
    this.#makeRoom();
  }

  /** All but the player. */
  agents() {
    return this.units.slice(1);
  }

  /** @param {number} place */
  positionOf(place) {
    const [x, y, z] = this.positions.subarray(3 * place, 3 * place + 3);
    return { x, y, z };
  }

  /**
   * Adds or removes agents. There may be no room for all.
   * @param {number} count @param {Shape[]} barriers
   */
  resize(count, barriers) {
    const { crowd, units } = this;
    const { level, homes } = this.scene;
    for (const { id } of units.splice(count + 1)) crowd.remove(id);
    const wanted = count + 1 - units.length;
    const spawner = new Spawner(
      level,
      units.map((_, place) => this.positionOf(place)),
      barriers,
    );
    // Teams take turns, so that removing the last agents thins them all.
    const found = homes
      .flatMap((home, team) => {
        const share = Math.floor((wanted + ((team + units.length) % homes.length)) / homes.length);
        return spawner.around(home, share).map((start, rank) => ({ team, start, rank }));
      })
      .sort((a, b) => a.rank - b.rank);
    const ids = crowd.addMany(
      found.map(({ start }) => start),
      this.def,
    );
    const fire = crowd.influence().findLayer(FIRE);
    const added = found.map(({ team, start }, i) => ({
      id: ids[i],
      team,
      start,
      order: null,
      escape: null,
    }));
    for (const unit of added) {
      crowd.avoid(unit.id, fire, CAUTION);
      units.push(unit);
    }
    this.#giveTask(added);
    this.#makeRoom();
  }

  /** @param {Task} task */
  setTask(task) {
    this.task = task;
    this.#giveTask(this.agents());
  }

  /** @param {Unit[]} units */
  #giveTask(units) {
    for (const unit of units) Object.assign(unit, { order: this.#taskOf(unit), escape: null });
    this.carryOut(units);
  }

  /** @param {Unit} unit @returns {Order} */
  #taskOf({ team, start }) {
    const { level, homes } = this.scene;
    if (this.task === 'stand') return null;
    if (this.task === 'wander') return { wander: triple(start), range: WANDER_RANGE * level.scale };
    if (this.task === 'chase') {
      return {
        chase: PLAYER,
        reach: this.def.radius + this.playerDef.radius + GAP_TO_STRIKE * level.scale,
      };
    }
    const [from, to] = [homes[team], homes[(team + 1) % homes.length]];
    const far = level.snap({ x: start.x - from.x + to.x, y: to.y, z: start.z - from.z + to.z });
    return { patrol: [triple(far), triple(start)] };
  }

  /** @param {Unit[]} units @param {Vec3} goal */
  send(units, goal) {
    const order = { group_goal: triple(goal) };
    for (const unit of units) Object.assign(unit, { order, escape: null });
    this.carryOut(units);
  }

  /** Tells the crowd what they are to do now. @param {Unit[]} units */
  carryOut(units) {
    for (const [order, alike] of byOrder(units, (unit) => unit.escape ?? unit.order)) {
      give(
        this.crowd,
        this.player,
        alike.map(({ id }) => id),
        order,
      );
    }
  }

  /**
   * A goal that is covered gives a straight run up to what is in the way. A player that is covered
   * itself walks out as if nothing stood there.
   * @param {Vec3} goal
   */
  #playerPath(goal) {
    const { crowd } = this;
    const from = this.#playerAt ?? this.positionOf(0);
    return (
      answerTo(() => crowd.findPath(from, goal)) ??
      answerTo(() => crowd.findPath(from, crowd.raycast(from, goal).position)) ??
      this.scene.level.mesh.findPath(from, goal)
    );
  }

  /** Walks the player along its path, as a game would. @param {number} seconds */
  movePlayer(seconds) {
    if (!this.playerGoal) return;
    const path = this.#playerPath(this.playerGoal);
    let at = path.startPoint;
    let stride = this.playerDef.maxSpeed * seconds;
    let jumps = false;
    for (const { position: to, link } of path.corners) {
      const length = jumps ? 0 : Math.hypot(to.x - at.x, to.z - at.z);
      const share = length > stride ? stride / length : 1;
      at = {
        x: at.x + share * (to.x - at.x),
        y: at.y + share * (to.y - at.y),
        z: at.z + share * (to.z - at.z),
      };
      stride -= length;
      jumps = link !== 0n;
      if (stride < 0) break;
    }
    this.crowd.setPosition(this.player, at);
    this.#playerAt = at;
    if (stride >= 0) this.playerGoal = this.#playerAt = null;
  }

  /** Call after each step. */
  read() {
    [this.positions, this.lastPositions] = [this.lastPositions, this.positions];
    const { positions, facings, states } = this;
    this.crowd.readMany(this.#ids, { positions, facings, states });
  }

  #makeRoom() {
    const count = this.units.length;
    this.#ids = BigUint64Array.from(this.units, ({ id }) => id);
    this.lastPositions = new Float32Array(3 * count);
    this.facings = new Float32Array(3 * count);
    this.states = new Uint32Array(count);
    this.read();
    this.lastPositions = this.positions.slice();
  }
}
