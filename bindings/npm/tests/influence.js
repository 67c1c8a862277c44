import assert from 'node:assert/strict';
import { test } from 'node:test';
import { InfluenceMap } from 'throng';
import { assertRefused, crowdOfOne, field } from './fixtures.js';

const flat = { strength: 0.5, radius: 4, falloff: 'constant' };

test('a source is read as a layer, in a blend, and as a grid of samples', () => {
  const map = new InfluenceMap(field(), { cellSize: 1 });
  const fire = map.addLayer('feu \u{1f525}', { spread: 'straight' });
  const source = map.addSource(fire, [0, 0, 0], flat, { userData: 5 });
  map.refresh();
  assert.deepEqual([map.layerName(fire), map.layer(fire).spread], ['feu \u{1f525}', 'straight']);
  assert.equal(map.findLayer('feu \u{1f525}'), fire);
  const near = (value, expected) => assert.ok(Math.abs(value - expected) < 0.01, `${value}`);
  near(map.value(fire, [1, 0, 1]), 0.5);
  near(map.value({ layer: fire, terms: [{ layer: fire, op: 'times' }] }, [1, 0, 1]), 0.25);
  near(map.value({ layer: fire, ignore: [source] }, [1, 0, 1]), 0);
  assert.equal(map.contributions(fire, [1, 0, 1])[0].userData, 5n);

  const grid = { width: 3, depth: 1, origin: [-7.5, 0, -7.5], spacing: 15, noFloor: NaN };
  const [hot, cold, outside] = map.sample(fire, grid);
  near(hot, 0.5);
  assert.deepEqual([cold, outside], [0, NaN]);
  assert.equal(map.bestSpot(fire, [0, 0, 0], { walkDistance: 10 }).value, 0);
});

test('a map on a grid is painted, saved and restored', () => {
  const grid = { width: 2, depth: 2, blocked: [0, 0, 0, 1] };
  const [map, copy] = [0, 1].map(() => InfluenceMap.createOnGrid(grid, { cellSize: 1 }));
  const layer = map.addLayer('paint');
  map.paint(layer, [[0.5, 0, 0.5]], [1]);
  copy.restore(map.save());
  assert.deepEqual(copy.cells(layer), [{ centre: { x: 0.5, y: 0, z: 0.5 }, value: 1 }]);
  assert.equal(copy.stateHash(), map.stateHash());
  assertRefused(() => map.paint(layer, [0.5, 0, 0.5], [1, 2]), 'invalidArgument', /values has 2/);
});

test('each map has a sight test of its own, until the built-in one is back', () => {
  const [map, other] = [crowdOfOne().crowd.influence(), new InfluenceMap(field())];
  map.setSightTest((from, to) => from.x < to.x);
  other.setSightTest((from, to) => from.x > to.x);
  const sees = (each) => each.sees([5, 0, 0], [0, 0, 0]);
  assert.deepEqual([sees(map), sees(other)], [false, true]);
  map.setSightTest();
  assert.equal(sees(map), true);
});

test('a sight test that throws, or calls Throng, fails the call and breaks nothing', () => {
  const { crowd } = crowdOfOne();
  const map = crowd.influence();
  const look = () => map.sees([5, 0, 0], [0, 0, 0]);
  map.setSightTest(() => assert.fail('fog'));
  assert.throws(look, /fog/);
  map.setSightTest(() => crowd.step(0));
  assertRefused(look, 'invalidArgument', /sight test may not call/);
  map.setSightTest(() => crowd.destroy());
  assertRefused(look, 'invalidArgument', /middle of a call/);
  map.setSightTest(() => true);
  assert.equal(look(), true);
});

test('a new stamp keeps nothing of the old one', () => {
  const map = new InfluenceMap(field());
  const [changed, fresh] = ['changed', 'fresh'].map((name) => map.addLayer(name));
  map.setStamp(map.addSource(changed, [0, 0, 0], flat), { radius: 8 });
  map.addSource(fresh, [0, 0, 0], { radius: 8 });
  map.refresh();
  assert.ok(map.value(fresh, [5, 0, 0]) > 0);
  assert.equal(map.value(changed, [5, 0, 0]), map.value(fresh, [5, 0, 0]));
});

test('a long list of the best spots is whole', () => {
  const map = InfluenceMap.createOnGrid({ width: 20, depth: 20 }, { cellSize: 1 });
  const layer = map.addLayer('any');
  const options = { walkDistance: 99, spacing: 0 };
  const count = (most) => map.bestSpots(layer, [9, 0, 9], most, options).length;
  assert.deepEqual([256, 300, 1e6].map(count), [256, 300, 400]);
});
