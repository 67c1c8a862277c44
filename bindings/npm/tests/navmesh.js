import assert from 'node:assert/strict';
import { test } from 'node:test';
import { NavMeshQuery } from 'recast-navigation';
import { Crowd, MeshQuery, NavMesh, NavMeshFile } from 'throng';
import { makeTown } from '../../../examples/three/town.js';
import { assertNear, assertRefused, bake, field, run } from './fixtures.js';

const town = makeTown(2, 2, 0);
const config = { cs: 0.25, ch: 0.1, walkableRadius: 2, walkableHeight: 20 };
const [start, end] = [
  { x: 1, y: 0, z: 1 },
  { x: 39, y: 0, z: 39 },
];
const tiled = bake(town.vertices, { ...config, tileSize: 64 });

for (const [kind, baked] of Object.entries({ solo: bake(town.vertices, config), tiled })) {
  test(`a ${kind} mesh of recast-navigation-js keeps its refs, and an agent crosses it`, () => {
    const mesh = NavMesh.read(baked.bytes);
    assert.equal(mesh.describe().tileCount > 1, kind === 'tiled');
    const peer = new NavMeshQuery(baked.navMesh);
    for (let seed = 0; seed < 20; seed++) {
      const { position, polygon } = mesh.randomPoint(seed);
      assert.equal(polygon, BigInt(peer.findNearestPoly(position).nearestRef));
    }
    const crowd = new Crowd(mesh);
    const agent = crowd.add(start);
    crowd.moveTo(agent, end);
    assert.deepEqual(
      run(crowd, 30).map(({ type }) => type),
      ['arrived'],
    );
  });
}

test('an off-mesh connection of recast-navigation-js becomes a link', () => {
  const offMeshConnections = [
    { startPosition: start, endPosition: end, radius: 1, bidirectional: true, userId: 7 },
  ];
  const mesh = NavMesh.read(bake(town.vertices, { ...config, offMeshConnections }).bytes);
  const [link] = mesh.links();
  assert.equal(link.userData, 7n);
  assert.ok(mesh.findPath(start, end).corners.some((corner) => corner.link === link.ref));
});

test('bytes may be a buffer, or a view of a part of one', () => {
  const padded = new Uint8Array(tiled.bytes.length + 3);
  padded.set(tiled.bytes, 3);
  const expected = NavMesh.read(tiled.bytes).describe();
  assert.deepEqual(NavMesh.read(padded.subarray(3)).describe(), expected);
  assert.deepEqual(NavMesh.read(padded.slice(3).buffer).describe(), expected);
});

test('a truncated mesh is bad data', () => {
  for (let length = 0; length < tiled.bytes.length; length += 97) {
    assertRefused(() => NavMesh.read(tiled.bytes.subarray(0, length)), 'badData');
  }
});

test('loose triangles are welded, and a path goes around the houses', () => {
  const mesh = NavMesh.fromTriangles({ vertices: new Float32Array(town.vertices) });
  assert.equal(mesh.describe().partCount, 1);
  const path = mesh.findPath(start, end);
  assert.equal(path.partial, false);
  assert.ok(path.corners.length > 1 && path.length > Math.hypot(38, 38));
  assertNear(path.corners.at(-1).position, [39, 0, 39]);
  assert.equal(path.corridor[0], mesh.nearestPoint(start).polygon);
  assert.equal(mesh.raycast(start, end).hit, true);
});

test('triangles take points in any form, 16-bit indices, areas and links', () => {
  const vertices = [[0, 0, 0], { x: 0, y: 0, z: 9 }, new Float64Array([9, 0, 0])];
  vertices.push([20, 0, 0], [20, 0, 9], [29, 0, 0]);
  const mesh = NavMesh.fromTriangles({
    vertices,
    indices: new Uint16Array([0, 1, 2, 3, 4, 5]),
    areas: [0, 5],
    links: [{ startPoint: [2, 0, 2], endPoint: [22, 0, 2], radius: 1 }],
  });
  assert.equal(mesh.polygon(mesh.nearestPoint([21, 0, 1]).polygon).area, 5);
  assert.equal(mesh.findPath([1, 0, 1], [21, 0, 1]).partial, false);
});

test("a file's tiles outlive it, and can be added one at a time", () => {
  const file = NavMeshFile.read(tiled.bytes);
  const [tiles, def] = [file.tiles(), file.def()];
  assert.match(file.format(), /MSET/);
  assert.deepEqual(file.occluders(), new Float32Array());
  file.destroy();
  const mesh = NavMesh.create(tiles.slice(0, 1), def);
  for (const tile of tiles.slice(1)) mesh.changeTiles([tile], []);
  assert.deepEqual(mesh.describe(), NavMesh.read(tiled.bytes).describe());
  mesh.changeTiles([], [tiles[0].key]);
  assert.equal(mesh.describe().tileCount, tiles.length - 1);
});

test('a query keeps its options', () => {
  const mesh = field();
  assertRefused(() => mesh.nearestPoint([30, 0, 0]), 'offMesh');
  const query = new MeshQuery(mesh, { reach: [15, 1, 15] });
  assertNear(query.nearestPoint([30, 0, 0], 0n).position, [20, 0, 0], 0.01);
  assertRefused(() => mesh.nearestPoint([0, 0, 0], { filter: { include: 0 } }), 'offMesh');
});
