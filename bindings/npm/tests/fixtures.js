import assert from 'node:assert/strict';
import { exportNavMesh, init as initRecast } from 'recast-navigation';
import { generateSoloNavMesh, generateTiledNavMesh } from 'recast-navigation/generators';
import { Crowd, NavMesh, ThrongError, init } from 'throng';

await Promise.all([init(), initRecast()]);

/** Flat, and 40 m square about the origin. */
export function field() {
  const vertices = [-20, 0, -20, -20, 0, 20, 20, 0, 20, 20, 0, -20];
  return NavMesh.fromTriangles({ vertices, indices: [0, 1, 2, 0, 2, 3] });
}

export function crowdOfOne(def) {
  const crowd = new Crowd(field());
  return { crowd, agent: crowd.add([0, 0, 0], def) };
}

/** Gives the events. */
export function run(crowd, seconds) {
  return Array.from({ length: 30 * seconds }, () => (crowd.step(1 / 30), crowd.events())).flat();
}

/** Bakes loose triangles with recast-navigation-js. */
export function bake(vertices, config) {
  const indices = Array.from({ length: vertices.length / 3 }, (_, index) => index);
  const generate = config.tileSize ? generateTiledNavMesh : generateSoloNavMesh;
  const { navMesh, error } = generate(vertices, indices, config);
  assert.ok(navMesh, error);
  return { navMesh, bytes: exportNavMesh(navMesh) };
}

export function assertNear(point, [x, y, z], tolerance = 1e-4) {
  const distance = Math.hypot(point.x - x, point.y - y, point.z - z);
  assert.ok(distance <= tolerance, `${JSON.stringify(point)} is not near ${[x, y, z]}`);
}

export function assertRefused(work, code, message = /./) {
  assert.throws(work, (error) => {
    assert.ok(error instanceof ThrongError, error);
    assert.equal(error.code, code, error.message);
    assert.match(error.message, message);
    return true;
  });
}
