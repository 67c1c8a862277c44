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
