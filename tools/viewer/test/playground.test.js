// The playground in a browser, with real clicks and drags. PLAYGROUND names its file. What agents
// have done is read from the scene that it saves.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { after, before, test } from 'node:test';
import { COLOURS } from '../src/map/colours.js';
import { Visit, launch, visitPage } from './browser.js';
import { pathOf } from './runs.js';

const SAVED = pathOf('saved.json');
let browser;
let shared;

before(async () => {
  browser = await launch();
  shared = await Visit.start(browser, { viewport: { width: 1000, height: 640 } });
  // Each frame takes a tenth of a second by the page's clock, however quick or slow the machine is.
  await shared.page.addInitScript(() => {
    const now = performance.now.bind(performance);
    performance.now = () => now() + 100 * window.framesAsked;
  });
});
after(() => browser.close());

function throng(...words) {
  return execFileSync(process.env.THRONG, words, { encoding: 'utf8', stdio: 'pipe' });
}

/** The scene starts paused. */
function inScene(scene, name, body) {
  test(name, () =>
    visitPage(shared, process.env.PLAYGROUND, async (visit, page) => {
      await page.click('#play');
      await page.selectOption('#scene', scene);
      await visit.settle();
      await visit.calibrate();
      await body(visit, page);
    }),
  );
}

async function playFor(visit, seconds) {
  const end = parseFloat(await visit.text('#seconds')) + seconds;
  await visit.page.click('#play');
  await visit.page.waitForFunction(
    (time) => {
      if (parseFloat(document.querySelector('#seconds').textContent) < time) return false;
      document.querySelector('#play').click();
      return true;
    },
    end,
    { timeout: 240000 },
  );
}

async function save({ page }) {
  const [download] = await Promise.all([page.waitForEvent('download'), page.click('#save')]);
  await download.saveAs(SAVED);
  const scene = JSON.parse(readFileSync(SAVED, 'utf8'));
  const [player, ...agents] = scene.agents.map(({ position: [x, y, z], ...rest }) => ({
    x,
    y,
    z,
    ...rest,
  }));
  return { ...scene, player, agents };
}

/** The metrics of the scene that was last saved. */
function runSaved(seconds) {
  throng('run', SAVED, '--duration', String(seconds), '--metrics', pathOf('saved.metrics'));
  return JSON.parse(readFileSync(pathOf('saved.metrics'), 'utf8'));
}

function countNear(agents, { x, z }, range) {
  return agents.filter((agent) => Math.hypot(agent.x - x, agent.z - z) < range).length;
}

function stroke(visit, from, to) {
  return visit.drag(visit.pixelOf(from), visit.pixelOf(to));
}

async function drop({ page }, name, bytes) {
  const dataTransfer = await page.evaluateHandle(
    ([fileName, content]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([Uint8Array.from(content)], fileName));
      return transfer;
    },
    [name, [...bytes]],
  );
  await page.dispatchEvent('#map', 'drop', { dataTransfer });
}

inScene('Horde', 'a horde runs after the player who is dragged', async (visit) => {
  const corner = { x: -18, z: 16 };
  await stroke(visit, { x: 4, z: 0 }, corner);
  await playFor(visit, 10);
  await visit.picture('playground-horde');
  const { player, agents } = await save(visit);
  assert.equal(countNear([player], corner, 0.5), 1);
  assert.ok(countNear(agents, corner, 12) > 150);
  assert.equal(countNear(agents, player, 1), 0);
  assert.equal(runSaved(1).travellers, 500);
});

inScene('Army', 'plays on when a door is shut on the player, or on a goal', async (visit) => {
  const [start, outside] = [
    { x: 39.5, z: -3.5 },
    { x: 30, z: -3.5 },
  ];
  const lead = async (point) => {
    await visit.press('1');
    await visit.click(point);
    await playFor(visit, 1.5);
    return (await save(visit)).player;
  };
  await lead(start);
  await visit.press('4');
  await visit.click(start);
  await visit.press('1');
  await visit.click(outside);
  await save(visit);
  assert.equal(runSaved(1).agents, 301);
  assert.equal(countNear([await lead(outside)], outside, 0.5), 1);
  assert.equal(countNear([await lead(start)], { x: 36, z: -3.5 }, 0.5), 1);

  await visit.press('2');
  await stroke(visit, { x: -42, z: -26 }, { x: -15, z: -2 });
  await visit.click(start);
  await visit.press('5');
  await visit.click(start);
  await playFor(visit, 1);
  assert.equal((await save(visit)).script[0].agents.length, 150);
  assert.equal(runSaved(1).agents, 301);
});

inScene('Army', 'those in a box are selected and sent, and the others stay', async (visit) => {
  await stroke(visit, { x: -42, z: -26 }, { x: -15, z: -2 });
  assert.equal(await visit.text('#selected'), '150 selected');
  const goal = { x: -8, z: -4 };
  await visit.click(goal);
  const { script } = await save(visit);
  assert.deepEqual(
    script.map(({ agents }) => agents.length),
    [150],
  );
  assert.equal(runSaved(15).arrived, 150);

  await playFor(visit, 12);
  await visit.picture('playground-army');
  const { agents } = await save(visit);
  assert.equal(countNear(agents, goal, 10), 150);
  assert.equal(countNear(agents, { x: -28, z: 14 }, 10), 150);
});

inScene('Army', 'obstacles are put down and removed', async (visit, page) => {
  await page.click('#obstacle');
  const [pillar, onWall] = [
    { x: -28, z: 14 },
    { x: -7, z: 3 },
  ];
  await visit.click(pillar);
  await stroke(visit, { x: -10, z: 0 }, { x: -4, z: 6 });
  await visit.click({ x: 10, z: 2 });
  await playFor(visit, 1);
  assert.equal(await visit.colourAt(onWall), COLOURS.obstacle);
  assert.equal(await visit.colourAt({ x: 10, z: 2.5 }), COLOURS.lowFloor);
  const { obstacles, agents } = await save(visit);
  assert.deepEqual(Object.keys(obstacles), [
    ...[1, 3, 4, 5, 6].map((n) => `pillar ${n}`),
    'wall 7',
  ]);
  assert.ok(Math.abs(obstacles['wall 7'].yaw + Math.PI / 4) < 0.05);
  assert.equal(countNear(agents, pillar, 1.5), 0);
  assert.equal(runSaved(0.1).agents, 301);
});

inScene(
  'Gates',
  'shut doors stop the crowd, which says why, until one is opened',
  async (visit, page) => {
    await page.fill('#count', '4');
    await page.selectOption('#task', 'chase');
    await visit.press('-', '-', '-', '-');
    await visit.settle();
    await visit.calibrate();
    for (let z = -90; z <= 90; z += 18) await visit.click({ x: 0, z });
    await visit.press('0');
    await visit.settle();
    await visit.calibrate();
    await playFor(visit, 12);
    const shut = await save(visit);
    const beyond = ({ agents }) => agents.filter(({ x }) => x > 0);
    assert.deepEqual(
      Object.values(shut.doors).map(({ open }) => open),
      Array(11).fill(false),
    );
    assert.equal(beyond(shut).length, 8);
    assert.ok(
      runSaved(10).held.some(({ reason, by }) => reason === 'door' && /^gate \d+$/.test(by)),
    );
    await visit.hover(beyond(shut)[0]);
    assert.match(await visit.text('.tip .cause'), /^The closed door gate \d+ cuts its path/);
    await visit.picture('playground-doors');

    await visit.click({ x: 0, z: 18 });
    await playFor(visit, 10);
    assert.equal(beyond(await save(visit)).length, 0);
  },
);

inScene(
  'Fire',
  'agents dodge fire that is painted, and cross where it was put out',
  async (visit, page) => {
    const [top, bottom] = [
      { x: 0, z: -5 },
      { x: 0, z: 5 },
    ];
    const mostInMiddle = async () => {
      await playFor(visit, 6);
      let most = 0;
      for (let second = 0; second < 4; second++) {
        await playFor(visit, 1);
        const { agents } = await save(visit);
        most = Math.max(
          most,
          agents.filter(({ x, z }) => Math.abs(x) < 1.5 && Math.abs(z) < 4).length,
        );
      }
      return most;
    };
    await page.click('#put-out');
    await stroke(visit, top, bottom);
    assert.notEqual(await visit.colourAt({ x: 0.5, z: 4.5 }), COLOURS.lowFloor);
    const inFire = await mostInMiddle();
    await visit.picture('playground-dodge');
    assert.equal(inFire, 0);

    await page.click('#restart');
    await page.keyboard.down('Shift');
    await stroke(visit, top, bottom);
    await page.keyboard.up('Shift');
    assert.deepEqual((await save(visit)).sources, []);
    assert.ok((await mostInMiddle()) > 10);
  },
);

inScene(
  'Army',
  'agents flee from fire, and take up their orders when it is out',
  async (visit, page) => {
    const camp = { x: -28, z: 14 };
    await page.selectOption('#reaction', 'flee');
    await visit.press('5');
    await visit.click(camp);
    await playFor(visit, 8);
    await visit.picture('playground-flee');
    const fled = await save(visit);
    assert.equal(countNear(fled.agents, camp, 14), 0);
    assert.ok(fled.agents.filter(({ flees }) => flees === 'fire').length >= 150);
    assert.equal(runSaved(0.2).agents, 301);
    await page.click('#put-out');
    await playFor(visit, 0.2);
    assert.ok((await save(visit)).agents.every(({ flees }) => !flees));
  },
);

inScene('Fire', 'agents take cover behind walls', async (visit, page) => {
  await page.fill('#count', '7');
  await page.selectOption('#reaction', 'cover');
  await playFor(visit, 16);
  await visit.picture('playground-cover');
  const { agents, obstacles } = await save(visit);
  const isBehind = ({ x, z }, { base: [baseX, , baseZ], yaw, half_x: half }) => {
    const along = (dx, dz) => dx * Math.cos(yaw) - dz * Math.sin(yaw);
    const across = (dx, dz) => dx * Math.sin(yaw) + dz * Math.cos(yaw);
    const share = across(baseX, baseZ) / across(x, z);
    return share > 0 && share < 1 && Math.abs(along(share * x - baseX, share * z - baseZ)) < half;
  };
  assert.equal(
    agents.filter((agent) => Object.values(obstacles).some((wall) => isBehind(agent, wall))).length,
    49,
  );
});

inScene(
  'Horde',
  "the count slides up to 20,000, and the step's time is shown",
  async (visit, page) => {
    await page.focus('#count');
    await visit.press('End');
    await playFor(visit, 0.5);
    assert.equal(await visit.text('#agents'), '20,000');
    assert.ok(parseFloat(await visit.text('#step-time')) > 0);
    await visit.picture('playground-20000');
    await page.fill('#count', '10');
    assert.equal((await save(visit)).agents.length, 100);
  },
);

inScene(
  'Horde',
  'opens a dropped navmesh in any unit, and saves it inside the scene',
  async (visit, page) => {
    for (const [name, flags] of [
      ['metres', []],
      ['centimetres', ['--scale', '100', '--agent-height', '200', '--agent-radius', '40']],
    ]) {
      throng('bake', pathOf('loft.obj'), '-o', pathOf(`${name}.bin`), ...flags);
      await drop(visit, `${name}.bin`, readFileSync(pathOf(`${name}.bin`)));
      await page.waitForSelector(`#scene option:checked:text("${name}.bin")`, {
        state: 'attached',
      });
      assert.ok((await page.locator('#floor option').count()) > 2);
      await playFor(visit, 2);
      await visit.picture(`playground-${name}`);
      const { navmesh, agents } = await save(visit);
      assert.equal(navmesh.split(',')[1], readFileSync(pathOf(`${name}.bin`), 'base64'));
      assert.equal(agents.length, 100);
      const metrics = runSaved(20);
      assert.ok(metrics.arrived > 50, `${metrics.arrived} arrive in ${name}`);
    }
    await page.fill('#count', '100');
    assert.match(await visit.text('#message'), /^The floor has room for only \d+ agents/);
  },
);

inScene('Gates', 'says what is wrong with a bad file, and keeps the scene', async (visit, page) => {
  throng('bake', pathOf('loft.obj'), '-o', pathOf('whole.bin'));
  for (const [name, bytes, why] of [
    ['cut.bin', readFileSync(pathOf('whole.bin')).subarray(0, 300), /truncated|cut short/],
    ['<b>loft.obj', readFileSync(pathOf('loft.obj')), /not a baked navmesh.*throng bake/],
    ['empty.bin', [], /empty\./],
  ]) {
    await drop(visit, name, bytes);
    await page.waitForFunction(
      (start) => document.querySelector('#message').textContent.startsWith(start),
      `${name} cannot be opened: `,
    );
    assert.match(await visit.text('#message'), why);
    await visit.picture('playground-bad-file');
  }
  assert.equal(await page.inputValue('#scene'), 'Gates');
  await playFor(visit, 0.2);
  assert.equal(await visit.text('#agents'), '400');
});
