// The doors and obstacles that stand in a scene.
import { volumeShape } from '../map/barriers.js';
/** @import { Crowd, DoorId, ObstacleId } from 'throng' */
/** @import { Barrier, Volume } from '../map/barriers.js' */
/** @import { Level } from './level.js' */

/**
 * `polygons` are indices of the floor's shapes. @typedef {Barrier & { id: DoorId, polygons:
 * number[] }} Door
 */
/** @typedef {Barrier & { id: ObstacleId, volume: Volume }} Obstacle */

export class Props {
  /** @type {Door[]} */
  doors = [];
  /** @type {Obstacle[]} */
  obstacles = [];
  #doorsMade = 0;
  #obstaclesMade = 0;

  /** @param {Crowd} crowd @param {Level} level */
  constructor(crowd, level) {
    this.crowd = crowd;
    this.level = level;
  }

  /** In the order of drawing. */
  all() {
    return [...this.doors, ...this.obstacles];
  }

  /** What nobody can stand in. */
  solidShapes() {
    return this.all().flatMap(({ kind, shapes }) => (kind === 'open door' ? [] : shapes));
  }

  /** It starts open. @param {number[]} polygons */
  addDoor(polygons) {
    const id = this.crowd.addDoor(polygons.map((i) => this.level.polygons[i].ref));
    const shapes = polygons.map((i) => this.level.floor.shapes[i]);
    /** @type {Door} */
    const door = { kind: 'open door', name: `gate ${++this.#doorsMade}`, shapes, id, polygons };
    this.doors.push(door);
    return door;
  }

  /** @param {Door} door */
  toggle(door) {
    this.crowd.setDoorOpen(door.id, door.kind !== 'open door');
    door.kind = door.kind === 'open door' ? 'closed door' : 'open door';
  }

  /** @param {Door} door */
  removeDoor(door) {
    this.crowd.removeDoor(door.id);
    this.doors = this.doors.filter((other) => other !== door);
  }

  /** @param {Volume} volume */
  addObstacle(volume) {
    const id = this.crowd.addObstacle(volume);
    const name = `${volume.radius ? 'pillar' : 'wall'} ${++this.#obstaclesMade}`;
    this.obstacles.push({ kind: 'obstacle', name, shapes: [volumeShape(volume)], id, volume });
  }

  /** @param {Obstacle} obstacle */
  removeObstacle(obstacle) {
    this.crowd.removeObstacle(obstacle.id);
    this.obstacles = this.obstacles.filter((other) => other !== obstacle);
  }
}
