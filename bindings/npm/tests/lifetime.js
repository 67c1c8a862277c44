import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { Crowd, NavMesh, memorySize } from 'throng';
import { assertRefused, crowdOfOne, field, run } from './fixtures.js';

async function collectGarbage() {
  for (let round = 0; round < 2; round++) {
    await setTimeout(1);
    globalThis.gc();
  }
  await setTimeout(1);
}

function bigCrowd(mesh) {
  const crowd = new Crowd(mesh);
  crowd.addMany(new Float32Array(3 * 20000));
  return crowd;
}

test('a destroyed object refuses calls, and may be destroyed again', () => {
  const { crowd } = crowdOfOne();
  const map = crowd.influence();
  map.destroy();
  assert.equal(map.layers().length, 0);
  crowd[Symbol.dispose]();
  crowd.destroy();
  assert.deepEqual([crowd.isDestroyed, map.isDestroyed], [true, true]);
  assertRefused(() => crowd.step(0), 'destroyed', /this Crowd has been destroyed/);
  assertRefused(() => map.layers(), 'destroyed', /InfluenceMap/);
});

test('a crowd outlives its mesh', () => {
  const mesh = field();
  const crowd = new Crowd(mesh);
  mesh.destroy();
  assertRefused(() => new Crowd(mesh), 'destroyed', /NavMesh/);
  crowd.moveTo(crowd.add([0, 0, 0]), [2, 0, 0]);
  assert.equal(run(crowd, 3)[0].type, 'arrived');
});

test("a crowd's map keeps it and its sight test alive", async () => {
  const map = crowdOfOne().crowd.influence();
  map.setSightTest(() => true);
  await collectGarbage();
  assert.equal(map.sees([0, 0, 0], [5, 0, 0]), true);
});

test('destroyed and forgotten crowds give their memory back', async () => {
  const mesh = field();
  const forget = () => {
    const crowd = bigCrowd(mesh);
    crowd.influence().setSightTest(() => crowd.isDestroyed);
  };
  await collectGarbage();
  bigCrowd(mesh).destroy();
  const size = memorySize();
  // Each takes over 5 MB.
  const rounds = Math.ceil(size / 5e6);
  for (let round = 0; round < rounds; round++) {
    bigCrowd(mesh).destroy();
    forget();
    await collectGarbage();
  }
  assert.ok(memorySize() < 1.5 * size, `${size} bytes became ${memorySize()}`);
});

test('arrays stay good when the memory grows', () => {
  const crowd = new Crowd(field());
  crowd.add([1, 0, 2]);
  const positions = crowd.positions();
  const size = memorySize();
  assertRefused(() => NavMesh.read(new Uint8Array(size)), 'badData');
  assert.ok(memorySize() > size);
  assert.deepEqual([...positions], [1, 0, 2]);
  crowd.teleport(crowd.ids()[0], [3, 0, 4]);
  assert.deepEqual([...crowd.positions(positions)], [3, 0, 4]);
});
