// What the viewer reads from a page, against what the command wrote elsewhere. Needs no browser.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { REMOVED } from '../src/map/states.js';
import { detailsAt, poseAt, readFigures } from '../src/replay/moment.js';
import { readRecording } from '../src/replay/recording.js';
import { readShapes } from '../src/replay/scenery.js';
import { thinningHeadline, thinningNotes } from '../src/replay/thinning.js';
import { HOSTILE, KEEP, play, playKeep } from './runs.js';

function base64In(page) {
  return /octet-stream">([^<]*)/.exec(readFileSync(page, 'utf8'))[1];
}

const run = playKeep();
const recording = readRecording(base64In(run.page));
const {
  agents,
  sides: [side],
} = recording;
const inScene = (axis, value) => agents.origin[axis] + value * agents.unit;

function assertNear(actual, expected, slack) {
  assert.ok(Math.abs(actual - expected) <= slack, `${actual} is not ${expected}`);
}

test('every position is within half a unit of the trace, read in any order', () => {
  assert.ok(agents.unit <= 0.4 / 32);
  assert.equal(run.positions.length, 361);
  for (const stride of [1, 360, 97]) {
    for (let turn = 0; turn < 361; turn++) {
      const tick = (turn * stride) % 361;
      const { frame } = poseAt(recording, side, tick);
      for (const agent of agents.indices) {
        const traced = run.positions[tick][agent];
        assert.equal(frame.state[agent] === REMOVED, !traced);
        for (const axis of Object.keys(traced ?? {})) {
          assertNear(inScene(axis, frame[axis][agent]), traced[axis], agents.unit / 2 + 1e-4);
        }
      }
    }
  }
  assert.deepEqual(thinningNotes(recording), []);
});

test('between ticks a walker glides, but a teleport jumps', () => {
  const pose = poseAt(recording, side, 90.5);
  const [before, after] = run.positions.slice(90);
  assertNear(inScene('x', pose.x[0]), (before[0].x + after[0].x) / 2, agents.unit);
  assertNear(after[2].z, 5, 0.01);
  assertNear(inScene('z', pose.z[2]), 9, agents.unit);
});

test('corners add up to the length of the path, and the corridor starts under the agent', () => {
  const shapes = readShapes(side.floor.at(0));
  for (const agent of [0, 12]) {
    for (let tick = 5; tick < 200; tick += 7) {
      const { corners, corridor, length } = detailsAt(recording, side, agent, tick);
      const pose = poseAt(recording, side, tick);
      const way = [{ x: pose.x[agent], z: pose.z[agent] }, ...corners];
      const legs = corners.map(({ x, z }, i) => Math.hypot(x - way[i].x, z - way[i].z));
      assertNear(legs.reduce((a, b) => a + b) * agents.unit, length, 0.1);
      for (const [{ x, z }, index] of [
        [way[0], corridor[0]],
        [way.at(-1), corridor.at(-1)],
      ]) {
        const { left, right, top, bottom } = shapes[index];
        assert.ok(x >= left - 1 && x <= right + 1 && z >= top - 1 && z <= bottom + 1);
      }
    }
  }
});

test('only watched agents have samples, and their costs add up', () => {
  const samplesOf = (agent) =>
    run.positions.flatMap((_, tick) => detailsAt(recording, side, agent, tick)?.samples ?? []);
  assert.ok(samplesOf(0).length > 100);
  for (const { cost, wanted, current, side: dodge, impact } of samplesOf(0)) {
    assertNear(wanted + current + dodge + impact, cost, 0.003);
  }
  assert.deepEqual(samplesOf(12), []);
});

test('the plots agree with the metrics', () => {
  const figures = readFigures(side);
  const { arrived, travellers, step_ms: step, overlap_percent: overlap } = run.metrics;
  assert.deepEqual([figures.at(-1).arrived, figures.at(-1).travellers], [arrived, travellers]);
  const times = figures.slice(1).map(({ milliseconds }) => milliseconds);
  assertNear(times.reduce((a, b) => a + b) / times.length, step.mean, 1e-4);
  const sampled = figures.filter(({ tick }) => tick > 0 && tick % 10 === 0);
  assertNear(
    sampled.reduce((sum, one) => sum + one.overlapPercent, 0) / sampled.length,
    overlap.agents,
    0.05,
  );
});

test('a group can be watched by its name, and an unknown agent is refused', () => {
  const scene = { ...KEEP, duration: 0, script: [] };
  const watching = (word) => readRecording(base64In(play('watch', scene, ['--watch', word])));
  assert.deepEqual(watching(HOSTILE.group).agents.watched, [10, 11, 12, 13, 14, 15, 16, 17]);
  for (const word of ['18', 'nobody', '1x']) {
    assert.throws(() => watching(word), new RegExp(`--watch: "${word}" is no agent`));
  }
});

test('the notes give the ticks that were kept, and where they end', () => {
  const thinned = { ...side, lastTick: 9, motion: { ticks: Uint32Array.of(0, 2, 5, 7) } };
  const other = { ...recording, sides: [thinned] };
  assert.deepEqual(thinningNotes(other), [
    'Positions, states, orders and causes: kept at 4 of 10 ticks, 2 to 3 ticks apart, ' +
      'and none after tick 7.',
  ]);
  assert.equal(thinningHeadline(other), 'Thinned: 1 tick in 2.5');
});

test('a recording that is cut short, or of another version, is refused', () => {
  const bytes = Buffer.from(base64In(run.page), 'base64');
  const read = (part) => () => readRecording(part.toString('base64'));
  for (const length of [0, 9, 40, 1000, bytes.length - 1]) {
    assert.throws(read(bytes.subarray(0, length)), /cut short/);
  }
  bytes[14] ^= 0x20;
  assert.throws(read(bytes), /has version 1/);
});
