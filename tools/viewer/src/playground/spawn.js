// Finds free floor for new agents.
import { heightIn } from '../map/shapes.js';
/** @import { Vec3 } from 'throng' */
/** @import { Shape } from '../map/shapes.js' */
/** @import { Level } from './level.js' */

/** Agents start on a lattice with this many radii between its points. */
const SPACING = 3.2;
/** Each is moved off its point by up to this many radii, so that they do not stand in ranks. */
const JITTER = 0.5;
/** This bounds the search on a level that is huge and nearly empty. */
const MOST_RINGS = 500;

/** From -1 to 1, and always the same for one point. @param {number} a @param {number} b */
function noise(a, b) {
  const mixed = Math.imul(a, 0x9e3779b1) ^ Math.imul(b + 0x7f4a7c15, 0x85ebca6b);
  return Math.imul(mixed ^ (mixed >>> 15), 0x2c1b3c6d) / 2 ** 31;
}

/**
 * The lattice's points at one distance from (0, 0), counted along the axes.
 * @param {number} ring
 */
function* square(ring) {
  if (ring === 0) yield [0, 0];
  for (let i = -ring; i < ring; i++)
    yield* [
      [i, -ring],
      [ring, i],
      [-i, ring],
      [-ring, -i],
    ];
}

export class Spawner {
  /** Heights at which the lattice's points are taken. @type {Map<string, number[]>} */
  #taken = new Map();

  /** @param {Level} level @param {Vec3[]} bodies @param {Shape[]} barriers */
  constructor(level, bodies, barriers) {
    this.level = level;
    this.barriers = barriers;
    this.spacing = SPACING * level.radius;
    for (const body of bodies) this.#take(body);
  }

  /** @param {number} x @param {number} z */
  #key(x, z) {
    return `${Math.round(x / this.spacing)} ${Math.round(z / this.spacing)}`;
  }

  /** @param {Vec3} body */
  #take({ x, y, z }) {
    this.#taken.set(this.#key(x, z), [y, ...(this.#taken.get(this.#key(x, z)) ?? [])]);
  }

  /** @param {Vec3} place */
  #isFree(place) {
    const isLevel = (/** @type {number} */ y) => Math.abs(y - place.y) < this.level.floor.headroom;
    return (
      !this.#taken.get(this.#key(place.x, place.z))?.some(isLevel) &&
      !this.barriers.some((shape) => isLevel(shape.y) && !Number.isNaN(heightIn(shape, place)))
    );
  }

  /**
   * The free places that are nearest to a home, and connected with it. There may be too few.
   * @param {Vec3} home @param {number} count
   */
  around(home, count) {
    const { mesh, floor, polygons, radius } = this.level;
    const { part } = mesh.polygon(mesh.nearestPoint(home).polygon);
    const { left, top, right, bottom } = floor.bounds;
    const [column, row] = [home.x, home.z].map((at) => Math.round(at / this.spacing));
    const rings = Math.min(Math.max(right - left, bottom - top) / this.spacing + 1, MOST_RINGS);
    /** @type {Vec3[]} */
    const places = [];
    // Enough for a disc to be cut out of the square.
    for (let ring = 0; ring < rings && places.length < (4 / Math.PI) * count; ring++) {
      for (const [i, k] of square(ring)) {
        const x = (column + i) * this.spacing + JITTER * radius * noise(column + i, row + k);
        const z = (row + k) * this.spacing + JITTER * radius * noise(row + k, ~(column + i));
        for (const { index, y } of floor.stackAt({ x, z })) {
          if (polygons[index].part === part && this.#isFree({ x, y, z })) places.push({ x, y, z });
        }
      }
    }
    const distance = (/** @type {Vec3} */ { x, z }) => (x - home.x) ** 2 + (z - home.z) ** 2;
    const nearest = places.sort((a, b) => distance(a) - distance(b)).slice(0, count);
    nearest.forEach((place) => this.#take(place));
    return nearest;
  }
}
