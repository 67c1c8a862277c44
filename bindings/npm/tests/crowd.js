import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Crowd, agentStateNames, endsOrder, indexOf, memorySize } from 'throng';
import { assertNear, assertRefused, crowdOfOne, field, run } from './fixtures.js';

const row = (count, z) => Array.from({ length: count }, (_, index) => [2 * index - 10, 0, z]);

test('an order ends in an event that has all 64 bits of the user data', () => {
  const userData = 2n ** 64n - 1n;
  const { crowd, agent } = crowdOfOne({ userData });
  const order = crowd.moveTo(agent, { x: 5, y: 0, z: 0 });
  const [event, ...others] = run(crowd, 5);
  assert.deepEqual(
    [event.type, event.agent, event.order, event.userData, event.cause.reason, others],
    ['arrived', agent, order, userData, 'none', []],
  );
  assert.equal(crowd.agent(agent).state, 'arrived');
  assertNear(crowd.agent(agent).position, [5, 0, 0], 0.3);
  assert.deepEqual([endsOrder('arrived'), endsOrder('linkStarted')], [true, false]);
});

test('an index is reused, but its old id is stale', () => {
  const { crowd, agent } = crowdOfOne();
  crowd.remove(agent);
  const next = crowd.add([0, 0, 0]);
  assert.equal(indexOf(next), indexOf(agent));
  assert.deepEqual([crowd.contains(agent), crowd.contains(next)], [false, true]);
  assertRefused(() => crowd.stop(agent), 'staleHandle');
});

test('a change keeps the fields that it does not name', () => {
  const { crowd, agent } = crowdOfOne({ radius: 0.25, priority: -3, avoidOthers: false });
  const before = crowd.agentDef(agent);
  assert.deepEqual([before.radius, before.priority, before.avoidOthers], [0.25, -3, false]);
  crowd.setAgentDef(agent, { maxSpeed: 7, mass: undefined });
  assert.deepEqual(crowd.agentDef(agent), { ...before, maxSpeed: 7 });

  const obstacle = crowd.addObstacle({ base: [5, 0, 5], radius: 2 });
  crowd.moveObstacle(obstacle, { base: [6, 0, 5] });
  assert.deepEqual([crowd.obstacle(obstacle).base.x, crowd.obstacle(obstacle).radius], [6, 2]);

  const filter = crowd.addFilter({ areaCosts: [1, 4] });
  crowd.setFilter(filter, { exclude: 8 });
  assert.deepEqual([...crowd.filter(filter).areaCosts.subarray(0, 3)], [1, 4, 1]);
});

test('bulk calls give the bits of single calls', () => {
  const [single, bulk] = [new Crowd(field()), new Crowd(field())];
  const [starts, goals] = [row(10, -5), row(10, 5).reverse()];
  const defs = starts.map((_, index) => ({ maxSpeed: 1 + index / 4 }));
  const agents = starts.map((start, index) => single.add(start, defs[index]));
  const orders = agents.map((agent, index) => single.moveTo(agent, goals[index], { speed: 2 }));
  assert.deepEqual([...bulk.addMany(new Float32Array(starts.flat()), defs)], agents);
  assert.deepEqual([...bulk.moveMany(bulk.ids(), goals, { speed: 2 })], orders);
  run(single, 2);
  run(bulk, 2);
  assert.equal(bulk.stateHash(), single.stateHash());
});

test('typed arrays hold what the agents do', () => {
  const crowd = new Crowd(field());
  const ids = crowd.addMany(row(3, 0), { userData: 9 });
  crowd.moveTo(ids[1], [0, 0, 10]);
  run(crowd, 1);
  const agents = crowd.agents();
  const flat = (key) => Float32Array.from(agents.flatMap((each) => Object.values(each[key])));
  const expected = {
    ids,
    positions: flat('position'),
    velocities: flat('velocity'),
    facings: flat('facing'),
    states: Uint32Array.from(agents, ({ state }) => agentStateNames.indexOf(state)),
    orders: BigUint64Array.from(agents, ({ order }) => order),
    userData: BigUint64Array.of(9n, 9n, 9n),
  };
  for (const key of ['ids', 'positions', 'velocities', 'facings', 'states']) {
    assert.deepEqual(crowd[key](), expected[key]);
  }
  const arrays = structuredClone(expected);
  for (const array of Object.values(arrays)) new Uint8Array(array.buffer).fill(255);
  assert.equal(crowd.readAll(arrays), 3);
  assert.deepEqual(arrays, expected);

  const positions = new Float32Array(3);
  crowd.readMany([ids[1]], { positions });
  assert.deepEqual(positions, expected.positions.slice(3, 6));
});

test('a read into a longer array gives a view of the part that it filled', () => {
  const crowd = new Crowd(field());
  crowd.add([1, 0, 2]);
  const whole = new Float32Array(6).fill(7);
  const view = crowd.positions(whole.subarray(1));
  assert.equal(view.buffer, whole.buffer);
  assert.deepEqual([...view], [1, 0, 2]);
  assert.deepEqual([...whole], [7, 1, 0, 2, 7, 7]);
});

test('a list of any length comes whole', () => {
  const crowd = new Crowd(field());
  const ids = crowd.addMany(new Float32Array(3 * 5000));
  assert.deepEqual(
    crowd.agents().map(({ id }) => id),
    [...ids],
  );
});

test('calls with several answers name them', () => {
  const { crowd, agent } = crowdOfOne();
  crowd.moveTo(agent, [15, 0, 0]);
  run(crowd, 1);
  const { status, path } = crowd.path(agent);
  assert.equal(status, 'ready');
  assertNear(path.endPoint, [15, 0, 0]);
  assertNear(crowd.steeringCorners(agent, 4)[0].position, [15, 0, 0]);
  const wall = { base: [10, 0, 0], halfX: 1, halfZ: 25 };
  const { blocks, ways } = crowd.wouldBlock([wall], [], [agent]);
  assert.deepEqual([blocks, ways[0].isCutOff], [true, true]);
  assert.ok(crowd.phaseTimes().some(({ name }) => name === 'avoid'));
});

test('a formation takes its slots', () => {
  const crowd = new Crowd(field());
  const pair = crowd.addMany(row(2, -10));
  const slots = [{ right: -3 }, { right: 3 }];
  crowd.moveGroup(pair, [0, 0, 10], { keepFormation: true, slots, facing: [0, 0, 1] });
  run(crowd, 20);
  const [first, second] = crowd.agents();
  assert.ok(Math.abs(Math.abs(first.position.x - second.position.x) - 6) < 0.6);
});

test('a restored crowd gives the same bits, and a truncated snapshot changes nothing', () => {
  const { crowd, agent } = crowdOfOne();
  crowd.wander(agent, [0, 0, 0], { seed: 2n ** 63n });
  run(crowd, 1);
  const snapshot = crowd.save();
  const copy = new Crowd(crowd.mesh());
  assert.deepEqual(copy.restore(snapshot), { exact: true, note: '' });
  assertRefused(() => copy.restore(snapshot.subarray(0, -1)), 'badData');
  run(crowd, 2);
  run(copy, 2);
  assert.equal(copy.stateHash(), crowd.stateHash());
  assert.equal(copy.restore(crowd.save({ exact: false })).exact, false);
});

test('an agent moves to another crowd with its orders and sources', () => {
  const { crowd, agent } = crowdOfOne();
  const other = new Crowd(field());
  other.influence().addLayer('smell');
  crowd.emit(agent, crowd.influence().addLayer('smell'), { radius: 3 });
  crowd.moveTo(agent, [5, 0, 0]);
  crowd.moveTo(agent, [5, 0, 5], { queue: true });
  const arrival = other.importAgent(crowd.exportAgent(agent), { position: [1, 0, 1] });
  assert.equal(other.agentCount(), 1);
  assertNear(other.agent(arrival.agent).position, [1, 0, 1]);
  assert.deepEqual(arrival.sources, other.influence().sources());
  assert.equal(arrival.orders.length, 2);
  assert.deepEqual(
    run(other, 10).map(({ order }) => order),
    [...arrival.orders],
  );
});

test('debug drawing shows all agents by default, and none for an empty list', () => {
  const { crowd, agent } = crowdOfOne({ radius: 0.25 });
  const bodies = (options) => crowd.debugDraw(options).filter(({ kind }) => kind === 'agent');
  const [body] = bodies();
  assert.deepEqual([body.agent, body.volume.radius], [agent, 0.25]);
  assert.deepEqual(bodies({ agents: [] }), []);
  assert.deepEqual(bodies({ low: [5, -1, 5], high: [9, 1, 9] }), []);
  const walls = field()
    .debugDraw()
    .filter(({ kind }) => kind === 'wall');
  assert.deepEqual(
    walls.map(({ points }) => points.length),
    [6, 6, 6, 6],
  );
});

test('a mask may be what a bit operator gives', () => {
  for (const bits of [~2, 1 << 31]) {
    const { crowd, agent } = crowdOfOne({ collisionLayers: bits, collisionMask: bits });
    const { collisionLayers, collisionMask } = crowd.agentDef(agent);
    const { include, exclude } = crowd.filter(crowd.addFilter({ include: bits, exclude: bits }));
    crowd.watch(agent, { mask: bits });
    const mesh = crowd.mesh();
    mesh.setFlags(mesh.polygons()[0].ref, bits);
    const all = [collisionLayers, collisionMask, include, exclude, mesh.polygons()[0].flags];
    assert.deepEqual(all, Array(5).fill(bits >>> 0));
  }
});

test('the nearest so many need room only for those that there are', () => {
  const { crowd, agent } = crowdOfOne();
  crowd.add([2, 0, 0]);
  const size = memorySize();
  for (const most of [1e7, 2 ** 32 - 1]) {
    assert.equal(crowd.steeringNeighbours(agent, 5, most).length, 1);
  }
  assert.ok(memorySize() < size + 1e7);
});
