// Steps 10,000 agents in a town and reads their positions, with Throng and with the crowd of
// recast-navigation-js: bench [SIMULATED_SECONDS [ROUNDS]]
import * as recast from 'recast-navigation';
import { Crowd, NavMesh } from 'throng';
import { makeTown } from '../../examples/three/town.js';
import { bake } from './tests/fixtures.js';

const [seconds = 20, rounds = 3] = process.argv.slice(2).map(Number);
const population = 10000;
const ticksPerSecond = 30;
const body = { radius: 0.4, height: 2, maxSpeed: 3.5 };
const acceleration = 8;

// About 5 square metres of street for each agent.
const town = makeTown(13, 12, 0);
const voxels = { cs: 0.2, ch: 0.2, tileSize: 128, walkableRadius: 2, walkableHeight: 10 };
const baked = bake(town.vertices, voxels);
const mesh = NavMesh.read(baked.bytes);

const distance = (from, to) => Math.hypot(to.x - from.x, to.z - from.z);
let seed = 0;
function findPoint(suits) {
  for (;;) {
    const { position } = mesh.randomPoint(seed++);
    if (suits(position)) return position;
  }
}
const starts = [];
const isFree = (point) => starts.every((other) => distance(point, other) > 2 * body.radius);
while (starts.length < population) starts.push(findPoint(isFree));
const goals = starts.map((start) => findPoint((to) => Math.abs(distance(start, to) - 85) <= 15));

function throngPlayer() {
  const crowd = new Crowd(mesh);
  const agents = crowd.addMany(starts, { ...body, acceleration });
  return {
    send: () => crowd.moveMany(agents, goals),
    tick(positions) {
      crowd.step(1 / ticksPerSecond);
      crowd.positions(positions);
    },
    destroy: () => crowd.destroy(),
  };
}

/** With its own defaults for avoidance. */
function recastPlayer() {
  const limits = { maxAgents: population, maxAgentRadius: body.radius };
  const crowd = new recast.Crowd(baked.navMesh, limits);
  const agents = starts.map((at) => crowd.addAgent(at, { ...body, maxAcceleration: acceleration }));
  return {
    send: () => agents.forEach((agent, index) => agent.requestMoveTarget(goals[index])),
    tick(positions) {
      crowd.update(1 / ticksPerSecond);
      agents.forEach((agent, index) => {
        const { x, y, z } = agent.position();
        positions[3 * index] = x;
        positions[3 * index + 1] = y;
        positions[3 * index + 2] = z;
      });
    },
    destroy: () => crowd.destroy(),
  };
}

function processorMilliseconds(work) {
  const before = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}

const sides = Object.entries({ Throng: throngPlayer, 'recast-navigation-js': recastPlayer }).map(
  ([name, makePlayer]) => ({
    name,
    makePlayer,
    positions: new Float32Array(3 * population),
    best: Array(seconds).fill(Infinity),
  }),
);

// They take turns after each simulated second, which counts with its least time in any round.
for (let round = 0; round < rounds; round++) {
  const players = sides.map(({ makePlayer }) => makePlayer());
  for (let second = 0; second < seconds; second++) {
    sides.forEach(({ best, positions }, side) => {
      const spent = processorMilliseconds(() => {
        if (second === 0) players[side].send();
        for (let tick = 0; tick < ticksPerSecond; tick++) players[side].tick(positions);
      });
      best[second] = Math.min(best[second], spent);
    });
  }
  for (const player of players) player.destroy();
}

const mean = (numbers) => numbers.reduce((sum, each) => sum + each) / numbers.length;
for (const { name, best, positions } of sides) {
  const gains = goals.map((goal, index) => {
    const end = { x: positions[3 * index], z: positions[3 * index + 2] };
    return distance(starts[index], goal) - distance(end, goal);
  });
  const tick = (mean(best) / ticksPerSecond).toFixed(2);
  console.log(`${name}: ${tick} ms a tick, and ${mean(gains).toFixed(1)} m nearer to the goal`);
}
console.log(`Speed-up: ${(mean(sides[1].best) / mean(sides[0].best)).toFixed(1)}`);
