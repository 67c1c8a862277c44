// Fire on the floor, as sources on an influence layer.
import { FIRE } from './orders.js';
/** @import { InfluenceMap, SourceId, Vec3 } from 'throng' */
/** @import { Heat } from '../map/heat.js' */

export const MOST_FLAMES = 1000;
const CAP = 10;
/** In metres. */
const FLAME_RADIUS = 3.5;
/** A stroke leaves flames this many of their radii apart. */
const FLAME_SPACING = 0.5;

/** @param {Vec3} a @param {Vec3} b */
export function distance(a, b) {
  return Math.sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2 + (a.z - b.z) ** 2);
}

export class Fire {
  /** It is replaced when it changes. @type {{ id: SourceId, position: Vec3 }[]} */
  flames = [];
  /** @type {Heat | undefined} */
  #heat;

  /** @param {InfluenceMap} map @param {number} scale The level's units in a metre. */
  constructor(map, scale) {
    this.map = map;
    this.layerDef = { cap: CAP };
    this.layer = map.addLayer(FIRE, this.layerDef);
    this.stamp = { radius: FLAME_RADIUS * scale, strength: CAP };
  }

  /** False if there are too many. @param {Vec3} position */
  light(position) {
    if (this.near(position, FLAME_SPACING * this.stamp.radius).length > 0) return true;
    if (this.flames.length === MOST_FLAMES) return false;
    const id = this.map.addSource(this.layer, position, this.stamp);
    this.flames = [...this.flames, { id, position }];
    this.changed();
    return true;
  }

  /** @param {Fire['flames']} flames */
  putOut(flames) {
    if (flames.length === 0) return;
    for (const { id } of flames) this.map.removeSource(id);
    this.flames = this.flames.filter((flame) => !flames.includes(flame));
    this.changed();
  }

  /** @param {Vec3} point @param {number} range */
  near(point, range) {
    return this.flames.filter(({ position }) => distance(position, point) < range);
  }

  /** Call when a door or an obstacle has changed, since fire spreads around those. */
  changed() {
    this.#heat = undefined;
  }

  heat() {
    if (this.#heat) return this.#heat;
    this.map.refresh();
    const size = this.map.cellSize();
    const all = this.map.cells(this.layer);
    const cells = {
      column: all.map(({ centre }) => Math.floor(centre.x / size)),
      row: all.map(({ centre }) => Math.floor(centre.z / size)),
      y: all.map(({ centre }) => centre.y),
      value: all.map(({ value }) => value),
    };
    this.#heat = { name: FIRE, cap: CAP, valueUnit: 1, size, corner: { x: 0, z: 0 }, cells };
    return this.#heat;
  }
}
