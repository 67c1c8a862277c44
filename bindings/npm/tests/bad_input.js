import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Crowd, InfluenceMap, MeshQuery, NavMesh, NavMeshFile } from 'throng';
import { assertRefused, crowdOfOne, field } from './fixtures.js';

const at = [1, 0, 1];

test('a bad argument is refused by its name, and changes nothing', () => {
  const { crowd, agent } = crowdOfOne();
  const before = crowd.stateHash();
  const cases = [
    [() => crowd.add(at, { maxSped: 1 }), /def has no field 'maxSped'.* maxSpeed,/],
    [() => crowd.add(at, { radius: '1' }), /def\.radius must be a number, but is '1'/],
    [() => crowd.add(at, { radius: NaN }), /radius/],
    [() => crowd.add(at, { immovable: 1 }), /def\.immovable must be a boolean/],
    [() => crowd.add(at, { collisionMask: 2 ** 32 }), /collisionMask must be an integer from/],
    [() => crowd.add(at, { collisionMask: -(2 ** 31) - 1 }), /collisionMask must be an integer/],
    [() => crowd.steeringCorners(agent, ~2), /most must be an integer from 0/],
    [() => crowd.moveGroup([agent], at, { files: ~2 }), /files must be an integer from 0/],
    [() => crowd.add(at, { priority: 0.5 }), /priority must be an integer/],
    [() => crowd.add(at, { userData: 2 ** 53 }), /userData must be a safe integer/],
    [() => crowd.add(at, { userData: -1n }), /userData .* but is -1n/],
    [() => crowd.add(at, new Map()), /def must be an object, but is Map/],
    [() => crowd.add([1, 2]), /position must be .* but is Array\(2\)/],
    [() => crowd.add({ x: 1, z: 1 }), /position must be \{x, y, z\}/],
    [() => crowd.add([NaN, 0, 0]), /position/],
    [() => crowd.stop(Number(agent)), /agent must be an id/],
    [() => crowd.stop(agent + 2n ** 64n), /agent must be an id/],
    [() => crowd.step(), /dt must be a number, but is undefined/],
    [() => crowd.step(Infinity), /dt/],
    [() => crowd.moveGroup([agent], at, { shape: 'ring' }), /shape must be one of 'present', /],
    [() => crowd.moveMany([agent], [at, at]), /goals has 2 items, not 1/],
    [() => crowd.addMany([1, 0, 1, 2]), /positions has 4 items, but needs a multiple of 3/],
    [() => crowd.addMany([at, [1, 0]]), /positions\[1\] must be/],
    [() => crowd.addMany([at, at], [{}, { size: 1 }]), /defs\[1\] has no field 'size'/],
    [() => crowd.addFilter({ areaCosts: Array(65).fill(1) }), /at most 64 items/],
    [() => crowd.positions(new Float32Array(2)), /into must be a Float32Array of at least 3/],
    [() => crowd.positions(new Float64Array(3)), /but is Float64Array\(3\)/],
    [() => crowd.readAll({ position: new Float32Array(3) }), /no field 'position'/],
    [() => crowd.debugDraw({ low: at }), /options\.low needs high too/],
    [() => crowd.restore([1, 2, 3]), /bytes must be a Uint8Array/],
    [() => crowd.influence().addLayer('a\0b'), /name must be a string without a NUL/],
    [() => new Crowd(crowd), /mesh must be a NavMesh/],
    [() => new Crowd(field(), { threads: 2 }), /no field 'threads'/],
    [() => new NavMesh(), /static methods/],
    [() => NavMesh.fromTriangles({ vertices: at, indices: [0, 1, 2] }), /ind(ex|ices)|vertex/],
  ];
  for (const [work, message] of cases) assertRefused(work, 'invalidArgument', message);
  assert.equal(crowd.stateHash(), before);
});

test('every method answers nonsense with a ThrongError or a result, and never a crash', () => {
  const { crowd, agent } = crowdOfOne();
  const mesh = crowd.mesh();
  const nonsense = [undefined, null, NaN, -1, 0, 'x', agent, at, [], {}, [null], Symbol('x')];
  let refusals = 0;
  for (const object of [
    crowd,
    mesh,
    crowd.influence(),
    new MeshQuery(mesh),
    NavMesh,
    NavMeshFile,
  ]) {
    const own = typeof object === 'function' ? object : Object.getPrototypeOf(object);
    for (const name of [own, Object.getPrototypeOf(own)].flatMap(Object.getOwnPropertyNames)) {
      if (['constructor', 'remove', 'make'].includes(name) || !own[name]?.call) continue;
      for (const first of nonsense) {
        for (const rest of nonsense) {
          try {
            object[name](first, rest, rest, rest);
          } catch (error) {
            assert.equal(error.name, 'ThrongError', `${name}: ${error.stack}`);
            refusals++;
          }
        }
      }
    }
  }
  assert.ok(refusals > 10000);
  crowd.step(0.1);
});

test('a request for more memory than there is leaves the module whole', () => {
  const { crowd } = crowdOfOne();
  assertRefused(() => crowd.addMany({ length: 2 ** 32 - 1 }), 'outOfMemory');
  assertRefused(() => crowd.readMany({ length: 2 ** 28 - 1 }, {}), 'outOfMemory');
  assert.equal(new InfluenceMap(field()).layers().length, 0);
});

test("an argument's getter may call Throng", () => {
  const { crowd, agent } = crowdOfOne({ radius: 0.25 });
  const twin = crowd.add([3, 0, 4], {
    get radius() {
      return crowd.agent(agent).radius;
    },
  });
  const { position, radius } = crowd.agent(twin);
  assert.deepEqual([position, radius], [{ x: 3, y: 0, z: 4 }, 0.25]);
});

test('a bulk read with one bad array writes to none', () => {
  const { crowd, agent } = crowdOfOne();
  const positions = new Float32Array(3).fill(77);
  for (const states of [new Uint32Array(0), new Float32Array(1)]) {
    const arrays = { positions, states };
    assertRefused(() => crowd.readAll(arrays), 'invalidArgument', /arrays\.states/);
    assertRefused(() => crowd.readMany([agent], arrays), 'invalidArgument', /arrays\.states/);
  }
  assert.deepEqual([...positions], [77, 77, 77]);
});
