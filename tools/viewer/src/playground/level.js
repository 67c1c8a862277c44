// A navmesh with what the playground needs of it: a floor to draw, and the file that a scene names.
import { NavMesh } from 'throng';
import { Floor } from '../map/floor.js';
import { findStoreys, toShape } from '../map/shapes.js';
/** @import { Vec3 } from 'throng' */
/** @import { Box, Point } from '../map/camera.js' */

/**
 * How a saved scene holds its floor. @typedef {{ key: 'level' | 'navmesh', bytes: Blob, bake?:
 * object }} LevelFile
 */

/**
 * The body that ready levels are made for, in metres. All of the playground's lengths are for it.
 */
const BODY = { agentRadius: 0.4, agentHeight: 2 };
/** A door is a whole polygon, so those of a ready level are kept this small. */
const LONGEST_SIDE = 12;
/** In Base64, a larger one would not fit in a browser's string, or in a scene. */
const MOST_MEGABYTES = 200;

export class Level {
  /** @param {NavMesh} mesh @param {LevelFile} file */
  constructor(mesh, file) {
    const { agentRadius, agentHeight, low, high } = mesh.describe();
    this.mesh = mesh;
    this.file = file;
    /** The level's units in a metre. */
    this.scale = agentHeight / BODY.agentHeight;
    this.radius = agentRadius || BODY.agentRadius * this.scale;
    this.reach = {
      x: high.x - low.x + agentHeight,
      y: high.y - low.y + agentHeight,
      z: high.z - low.z + agentHeight,
    };
    /** In the order of the floor's shapes. */
    this.polygons = mesh.polygons();
    const shapes = this.polygons.map(({ ref }) =>
      toShape(
        mesh
          .polygonEdges(ref)
          .map(({ startPoint, neighbour }) => ({ ...startPoint, isWall: !neighbour })),
      ),
    );
    this.floor = new Floor(shapes, agentHeight);
    this.floor.links = mesh
      .links()
      .map(({ startPoint, endPoint, bothWays }) => ({
        start: startPoint,
        end: endPoint,
        bothWays,
      }));
    this.storeys = findStoreys(shapes, agentHeight);
  }

  /** The nearest floor, however far. @param {Vec3} point */
  snap(point) {
    const { left, top, right, bottom } = this.floor.bounds;
    const within = {
      x: Math.min(Math.max(point.x, left), right),
      y: point.y,
      z: Math.min(Math.max(point.z, top), bottom),
    };
    return this.mesh.nearestPoint(within, { reach: this.reach }).position;
  }

  /** @param {number} index Of a shape. */
  centreOf(index) {
    const { corners, y } = this.floor.shapes[index];
    const mean = (/** @type {keyof Point} */ axis) =>
      corners.reduce((sum, corner) => sum + corner[axis], 0) / corners.length;
    return { x: mean('x'), y, z: mean('z') };
  }
}

/** Rising, with no gap over `LONGEST_SIDE`. @param {number[]} edges */
function cutsAt(edges) {
  const sorted = [...new Set(edges)].sort((a, b) => a - b);
  return sorted.flatMap((from, i) => {
    const gap = (sorted[i + 1] ?? from) - from;
    const length = Math.ceil(gap / LONGEST_SIDE) || 1;
    return Array.from({ length }, (_, k) => from + (gap * k) / length);
  });
}

/** @param {Box} box @param {Point} point */
export function holds({ left, top, right, bottom }, { x, z }) {
  return x > left && x < right && z > top && z < bottom;
}

/**
 * A flat floor with holes in it, which stand for walls and houses.
 * @param {Box} ground @param {Box[]} holes
 */
export function flatLevel(ground, holes) {
  const xs = cutsAt([ground, ...holes].flatMap(({ left, right }) => [left, right]));
  const zs = cutsAt([ground, ...holes].flatMap(({ top, bottom }) => [top, bottom]));
  const vertices = zs.flatMap((z) => xs.map((x) => [x, 0, z]));
  const triangles = zs.slice(1).flatMap((z, row) =>
    xs.slice(1).flatMap((x, column) => {
      const centre = { x: (xs[column] + x) / 2, z: (zs[row] + z) / 2 };
      if (holes.some((hole) => holds(hole, centre))) return [];
      const [near, far] = [row * xs.length + column, (row + 1) * xs.length + column];
      return [
        [near, far, far + 1],
        [near, far + 1, near + 1],
      ];
    }),
  );
  const obj = [
    ...vertices.map((vertex) => `v ${vertex.join(' ')}\n`),
    ...triangles.map((corners) => `f ${corners.map((corner) => corner + 1).join(' ')}\n`),
  ];
  const bake = { as_navmesh: true, agent_radius: BODY.agentRadius, agent_height: BODY.agentHeight };
  const mesh = NavMesh.fromTriangles(
    { vertices: vertices.flat(), indices: triangles.flat() },
    BODY,
  );
  return new Level(mesh, { key: 'level', bytes: new Blob(obj, { type: 'model/obj' }), bake });
}

/** Throws an error that says what is wrong with it. @param {File} file */
export async function openLevel(file) {
  if (file.size > MOST_MEGABYTES * 1e6)
    throw new Error(`it is over the limit of ${MOST_MEGABYTES} MB`);
  const bytes = await file.arrayBuffer();
  const mesh = NavMesh.read(bytes);
  if (mesh.describe().polygonCount > 0)
    return new Level(mesh, { key: 'navmesh', bytes: new Blob([bytes]) });
  mesh.destroy();
  throw new Error('it has no floor');
}
