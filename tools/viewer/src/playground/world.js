// One scene as it is being played.
import { Crowd } from 'throng';
import { Alarm } from './alarm.js';
import { Fire } from './fire.js';
import { holds } from './level.js';
import { Props } from './props.js';
import { Troop } from './troop.js';
/** @import { Scene } from './scenes.js' */

export const TICK_RATE = 30;

export class World {
  tick = 0;
  /** Milliseconds that the crowd took for each step of the last second. @type {number[]} */
  #stepTimes = [];

  /** @param {Scene} scene */
  constructor(scene) {
    const { level } = scene;
    this.scene = scene;
    this.level = level;
    this.crowd = new Crowd(level.mesh);
    this.props = new Props(this.crowd, level);
    this.fire = new Fire(this.crowd.influence(), level.scale);
    this.troop = new Troop(this.crowd, scene);
    this.alarm = new Alarm(this.troop, this.fire);
    for (const box of scene.doors ?? []) {
      this.props.addDoor([...level.polygons.keys()].filter((i) => holds(box, level.centreOf(i))));
    }
    for (const volume of scene.obstacles ?? []) this.props.addObstacle(volume);
    for (const position of scene.fires ?? []) this.fire.light(position);
    this.resize(scene.count);
    this.settle();
  }

  /** @param {number} count */
  resize(count) {
    this.troop.resize(count, this.props.solidShapes());
    this.#stepTimes = [];
  }

  /** Lets the crowd take in what the user has changed, even while it is paused. Nobody walks. */
  settle() {
    this.crowd.step(0);
    this.fire.changed();
  }

  step() {
    this.troop.movePlayer(1 / TICK_RATE);
    this.alarm.update();
    const start = performance.now();
    this.crowd.step(1 / TICK_RATE);
    this.#stepTimes = [...this.#stepTimes.slice(1 - TICK_RATE), performance.now() - start];
    this.troop.read();
    this.tick++;
  }

  /** NaN before the first step of a crowd of this size. */
  meanStepMilliseconds() {
    return this.#stepTimes.reduce((sum, time) => sum + time, 0) / this.#stepTimes.length;
  }

  /** The level is left, since another world may use it. */
  destroy() {
    this.crowd.destroy();
  }
}
