// Scenes, and the pages that the command writes for them. THRONG names the command.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export const HOSTILE = {
  agent: '</script><img src=x onerror="window.attacked=1">',
  group: `<b>'$&' "@RECORDING@"</b> \\ \u7fa4`,
  layer: '<!-- <script>attacked=1</script>',
  file: '<i>&amp;"keep',
};

const folder = mkdtempSync(join(tmpdir(), 'throng-viewer-'));
process.on('exit', () => rmSync(folder, { recursive: true }));

function slab(left, top, right, bottom, y) {
  const corners = [
    [left, top],
    [left, bottom],
    [right, bottom],
    [right, top],
  ];
  return corners.map(([x, z]) => `v ${x} ${y} ${z}\n`).join('') + 'f -4 -3 -2 -1\n';
}

// A yard with a pit at its north edge, and a deck with a ladder above its south-east corner.
const yard = slab(-20, -4, 20, 12, 0) + slab(-20, -12, -1, -4, 0) + slab(1, -12, 20, -4, 0);
writeFileSync(join(folder, 'keep.obj'), yard + slab(8, 3, 20, 12, 5));
writeFileSync(join(folder, 'keep.gset'), 'f keep.obj\nc 4.5 0 10.5 9.5 5 10.5 0.6 1 5 8\n');
writeFileSync(join(folder, 'plain.obj'), slab(-70, -70, 70, 70, 0));

// Lanes that do not meet, each with a narrow part in its middle.
const LANES = [0, 1, 2, 3, 4, 5, 6];
const lane = (z) =>
  slab(-16, z - 4, -4, z + 4, 0) + slab(-4, z - 1.5, 4, z + 1.5, 0) + slab(4, z - 4, 16, z + 4, 0);
writeFileSync(join(folder, 'lanes.obj'), LANES.map((i) => lane(10 * i)).join(''));
// A ramp leads east from a hall up to a loft, which reaches back over the hall.
const ramp = 'v 0 0 -10\nv 0 0 -6\nv 12 6 -6\nv 12 6 -10\nf -4 -3 -2 -1\n';
const loft = slab(12, -10, 18, 10, 6) + slab(-8, 0, 12, 10, 6);
writeFileSync(join(folder, 'loft.obj'), slab(-20, -10, 0, 10, 0) + ramp + loft);

const walker = (name, i, keys) => ({
  name,
  position: [-10, 0, 10 * i],
  goal: [10, 0, 10 * i],
  ...keys,
});

/** Each lane has another cause. */
export const CAUSES = {
  level: 'lanes.obj',
  bake: { agent_radius: 0.5 },
  duration: 20,
  agents: [
    walker('at the gate', 0),
    walker('at the crate', 1),
    walker('at the guard', 2),
    walker('giant', 3, { radius: 2 }),
    walker('lazy', 4, { max_length: 5 }),
    walker('at the player', 5),
    { position: [-10, 0, 60], goal: [10, 0, 50] },
    { name: 'Guard', position: [0, 0, 20], radius: 1, immovable: true },
    { name: 'hero', position: [0, 0, 50], radius: 1.2, host_moved: true },
    { name: 'runner', position: [14, 0, 60], goal: [-14, 0, 62], max_speed: 1, host_moved: true },
  ],
  doors: { gate: { points: [[0, 0, 0]], open: false } },
  obstacles: { [HOSTILE.agent]: { base: [0, 0, 10], half_x: 1, half_z: 2 } },
};

/** Two that push with a velocity, and a jam around an agent that 30 others chase. */
export const PRESSING = {
  level: 'lanes.obj',
  bake: { agent_radius: 0.5 },
  duration: 15,
  agents: [
    { name: 'pusher', position: [-10, 0, 0], velocity: [2, 0, 0] },
    { name: 'stray', position: [-10, 0, 10], velocity: [-2, 0, 0] },
    { name: 'prey', position: [0, 0, 20], radius: 1, immovable: true },
  ],
  groups: [
    {
      count: 30,
      radius: 0.4,
      region: { low: [-15, 0, 17], high: [-5, 0, 23] },
      chase: 'prey',
      reach: 1.6,
    },
  ],
  obstacles: { crate: { base: [-6, 0, 0], half_x: 1, half_z: 1 } },
};

/** Among 5,000 that walk, three are stuck, each since another time. */
export const MULTITUDE = {
  level: 'plain.obj',
  bake: { cell_size: 1 },
  duration: 2,
  agents: ['late', 'early', 'middling'].map((name, i) => ({
    name,
    position: [60 * i - 60, 0, 66],
  })),
  groups: ['north folk', 'south folk'].map((name, i) => ({
    name,
    count: 2500,
    radius: 0.3,
    region: { low: [-60, 0, 60 * i - 60], high: [60, 0, 60 * i] },
    velocity: [1, 0, 0],
  })),
  script: [1.5, 0.5, 1].map((at, i) => ({ at, agents: [i], goal: [0, 0, 0], max_length: 1 })),
};

export const LOFT = {
  level: 'loft.obj',
  duration: 14,
  layers: { fire: { stamp: { radius: 3, strength: 8, falloff: 'constant' } } },
  sources: [{ layer: 'fire', position: [-4.5, 0, 5.5] }],
  agents: [
    { name: 'climber', position: [-6, 0, -8], goal: [15, 6, 5] },
    { name: 'above', position: [-4.5, 6, 5.5] },
    { name: 'below', position: [-4.5, 0, 6.1] },
    { name: 'outside', position: [-15, 0, 5] },
  ],
};

export const KEEP = {
  level: 'keep.gset',
  bake: { agent_radius: 0.4, tile_size: 20 },
  duration: 12,
  layers: { [HOSTILE.layer]: { stamp: { radius: 2.5, strength: 7.5, falloff: 'constant' } } },
  sources: [
    { layer: HOSTILE.layer, position: [-9.5, 0, 2.5] },
    {
      layer: HOSTILE.layer,
      position: [17.5, 5, 9.5],
      delay: 5,
      stamp: { radius: 2, strength: -4, falloff: 'constant' },
    },
  ],
  agents: [
    { name: HOSTILE.agent, position: [-16, 0, -8], goal: [16, 0, -8] },
    { name: 'upstairs', position: [13, 5, 6] },
    { name: 'downstairs', position: [10, 0, 9] },
    { name: 'twin', position: [-18, 0, 10], immovable: true },
    { position: [-17.6, 0, 10], immovable: true },
    { name: 'doomed', position: [-2, 0, 10] },
    { name: 'wary', position: [-17, 0, 2.5], avoids: HOSTILE.layer, goal: [-3, 0, 2.5] },
    { name: 'lazy', position: [-18, 0, 6], goal: [0, 0, 6], max_length: 2 },
    { name: 'hunter', position: [-14, 0, 10], chase: 5 },
    { name: 'errand', position: [4, 0, 1], goal: [8, 0, 1], then: [{ goal: [18, 0, 1] }] },
  ],
  groups: [
    {
      name: HOSTILE.group,
      count: 8,
      radius: 0.4,
      region: { centre: [14, 0, -8], radius: 3 },
      goal: [-15, 0, -8],
    },
  ],
  doors: { gate: { points: [[-10, 0, 6.5]] } },
  script: [
    { at: 2, agents: [5], do: 'remove' },
    { at: 3, agents: [2], teleport: [10, 0, 5] },
    { at: 8, door: 'gate', do: 'close' },
    { at: 8, obstacle: 'cart', base: [-4, 0, 7], half_x: 2, half_z: 0.3, yaw: Math.PI / 4 },
    { at: 8, tile: [2, 0, 6], do: 'remove' },
    { at: 10, tile: [2, 0, 6], do: 'add' },
    { at: 10, obstacle: 'cart', do: 'remove' },
  ],
};

/** More agents than a page keeps. */
export const HOST = {
  level: 'plain.obj',
  bake: { agent_radius: 0.1, cell_size: 1 },
  duration: 0.1,
  groups: [
    {
      count: 23000,
      radius: 0.1,
      region: { low: [-60, 0, -60], high: [60, 0, 60] },
      velocity: [1, 0, 0],
    },
  ],
};

export function pathOf(name) {
  return join(folder, name);
}

/** Returns the page's path. */
export function play(name, scene, options = [], subcommand = 'run') {
  const [input, page] = [pathOf(`${name}.json`), pathOf(`${name}.html`)];
  writeFileSync(input, JSON.stringify(scene));
  execFileSync(process.env.THRONG, [subcommand, input, '--html', page, ...options], {
    stdio: 'pipe',
  });
  return page;
}

/** With the run's trace, as `positions[tick][agent]`, and its metrics. */
export function playKeep() {
  const [trace, metrics] = [pathOf('trace.csv'), pathOf('metrics.json')];
  const options = ['--watch', '0,wary', '--trace', trace, '--metrics', metrics];
  const page = play(HOSTILE.file, KEEP, options);
  const positions = [];
  for (const row of readFileSync(trace, 'utf8').trim().split('\n').slice(1)) {
    const [tick, agent, x, y, z] = row.split(',').map(Number);
    (positions[tick] ??= [])[agent] = { x, y, z };
  }
  return { page, positions, metrics: JSON.parse(readFileSync(metrics, 'utf8')) };
}
