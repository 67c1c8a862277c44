// The page in a browser, with real clicks, drags and keys.
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { COLOURS, GROUP_COLOURS, UNGROUPED_COLOUR } from '../src/map/colours.js';
import { stateOf } from '../src/map/states.js';
import { Visit, launch, visitPage } from './browser.js';
import { HOST, HOSTILE, KEEP, play, playKeep } from './runs.js';

const run = playKeep();
/** A canvas with nothing on it. */
const NOTHING = '#000000';
let browser;
let shared;

before(async () => {
  browser = await launch();
  shared = await Visit.start(browser, { viewport: { width: 1000, height: 680 } });
});
after(() => browser.close());

function onPage(name, body) {
  test(name, () => visitPage(shared, run.page, body));
}

/** Inside an agent's body, but off its nose. */
function flankOf(tick, agent) {
  const { x, z } = run.positions[tick][agent];
  return { x, z: z + 0.22 };
}

onPage('plays, pauses, steps, scrubs and changes speed', async (visit, page) => {
  await page.click('#forward');
  await visit.press('ArrowRight', 'ArrowRight', 'Shift+ArrowRight');
  await page.click('#back');
  assert.equal(await visit.tick(), 32);

  await page.click('#play');
  await page.waitForFunction(() => document.querySelector('#axis').ariaValueNow > 35);
  await visit.press('Space');
  const paused = await visit.tick();
  const framesAsked = await page.evaluate(() => window.framesAsked);
  await page.waitForTimeout(200);
  assert.equal(await visit.tick(), paused);
  assert.equal(await page.evaluate(() => window.framesAsked), framesAsked);

  const { x, y, width } = await page.locator('#overlap').boundingBox();
  await visit.drag([x + width * 0.9, y + 5], [x + width / 4, y - 200]);
  assert.equal(await visit.text('#seconds'), '3.00 s');
  assert.ok(Math.abs((await page.locator('#cursor').boundingBox()).x - x - width / 4) < 2);
  assert.equal(await visit.text('#overlap-now'), `${(200 / 17).toFixed(1)} %`);

  await page.selectOption('#speed', '0.1');
  const start = performance.now();
  await page.click('#play');
  await page.waitForFunction(() => document.querySelector('#axis').ariaValueNow >= 92);
  assert.ok(performance.now() - start > 600);
  await visit.press(...']]]]]]]]');
  assert.equal(await page.inputValue('#speed'), '16');
  await page.waitForSelector('#play[aria-pressed=false]');
  assert.equal(await visit.tick(), 360);
  const { arrived, travellers } = run.metrics;
  assert.equal(await visit.text('#arrivals-now'), `${arrived} of ${travellers}`);
});

onPage('pans with a drag, and zooms about the pointer', async (visit, page) => {
  const twin = run.positions[0][3];
  const [left, top] = visit.pixelOf(twin);
  const fitted = visit.scale;
  await visit.drag([left, top], [left + 200, top - 100]);
  await page.mouse.wheel(0, -400);
  await visit.settle();
  assert.ok(await page.isHidden('#inspector'), 'a drag is no click');
  await visit.calibrate();
  assert.ok(Math.abs(visit.scale / fitted - 2) < 0.01);
  const [newLeft, newTop] = visit.pixelOf(twin);
  assert.ok(Math.hypot(newLeft - left - 200, newTop - top + 100) < 3);
  assert.equal(await visit.colourAt({ x: -18.3, z: 10.2 }), UNGROUPED_COLOUR);
  await page.click('#fit');
  await visit.calibrate();
  assert.equal(visit.scale, fitted);
});

onPage('colours by group, state and speed, and marks overlaps', async (visit, page) => {
  await visit.seek(45);
  const [walker, stander] = [flankOf(45, 12), { x: 13.3, z: 6.3 }];
  assert.equal(await visit.colourAt(walker), GROUP_COLOURS[0]);
  assert.equal(await visit.colourAt(stander), UNGROUPED_COLOUR);
  await page.selectOption('#colour', 'state');
  assert.equal(await visit.colourAt(walker), stateOf(2).colour);
  assert.equal(await visit.colourAt(stander), stateOf(0).colour);
  assert.match(await visit.text('#legend'), /idle5moving12blocked1/);
  await visit.press('c', 'c');
  assert.equal(await visit.colourAt(flankOf(45, 8)), '#f5e85a');
  assert.equal(await visit.colourAt(stander), '#7a5cd6');

  const isMarked = async (agent) =>
    (await visit.coloursAt(run.positions[45][agent], 16)).includes(COLOURS.overlap);
  assert.deepEqual([await isMarked(3), await isMarked(2)], [true, false]);
  await page.click('#overlaps');
  assert.equal(await isMarked(3), false);
});

onPage('shows one floor, and a layer with its value under the pointer', async (visit, page) => {
  const [source, lure] = [
    { x: -9.5, z: 2.5 },
    { x: 17.5, z: 9.5 },
  ];
  const valueAt = async (point) => {
    await visit.hover(point);
    return visit.text('.tip .value');
  };
  assert.equal(await visit.colourAt(source), COLOURS.lowFloor);
  await visit.seek(30);
  await page.selectOption('#layer', { index: 1 });
  assert.equal(await visit.colourAt(source), '#d75a3a');
  assert.equal(await visit.colourAt({ x: -9.5, z: -1.5 }), COLOURS.lowFloor);
  assert.equal(await valueAt(source), `${HOSTILE.layer}: 7.5`);
  assert.equal(await valueAt(lure), `${HOSTILE.layer}: 0`);
  await visit.seek(180);
  assert.equal(await valueAt(lure), `${HOSTILE.layer}: -4`);

  assert.deepEqual(await page.locator('#floor option').allTextContents(), [
    'all',
    '1: y 0.2',
    '2: y 5.2',
  ]);
  const visibleNames = async () => {
    const names = [];
    for (const agent of [1, 2]) {
      await visit.click(run.positions[180][agent]);
      await visit.settle();
      if (await page.isVisible('#agent-name')) names.push(await visit.text('#agent-name'));
    }
    return names;
  };
  await page.selectOption('#floor', { index: 1 });
  assert.deepEqual(await visibleNames(), ['downstairs']);
  assert.equal(await valueAt(lure), `${HOSTILE.layer}: 0`);
  await visit.press('PageUp');
  assert.deepEqual(await visibleNames(), ['upstairs']);
  assert.equal(await visit.colourAt(source), COLOURS.otherFloor);
});

onPage('shows links, doors, obstacles, tiles and removed agents as they were', async (visit) => {
  assert.ok((await visit.coloursAt({ x: 6, z: 10.5 }, 2)).includes(COLOURS.link));
  const { lowFloor, closedDoor, obstacle } = COLOURS;
  const places = [
    { x: -10, z: 6.5 },
    { x: -3, z: 6 },
    { x: -3, z: 7.6 },
    { x: 2, z: 6 },
    { x: -1.7, z: 10.3 },
  ];
  for (const [tick, expected] of [
    [301, [closedDoor, lowFloor, lowFloor, lowFloor, lowFloor]],
    [241, [closedDoor, obstacle, lowFloor, NOTHING, lowFloor]],
    [240, [lowFloor, lowFloor, lowFloor, lowFloor, lowFloor]],
    [60, [lowFloor, lowFloor, lowFloor, lowFloor, UNGROUPED_COLOUR]],
  ]) {
    await visit.seek(tick);
    assert.deepEqual(await Promise.all(places.map((place) => visit.colourAt(place))), expected);
  }
});

onPage('a click shows what an agent sees, and why it acts', async (visit, page) => {
  await visit.seek(120);
  const { x, z } = run.positions[120][0];
  await visit.click({ x, z });
  assert.equal(await visit.text('#agent-state'), 'moving');
  const facts = await visit.facts();
  assert.equal(facts.Order, 'go to x 16, z -8');
  assert.match(facts.Position, /^x \S+, y \S+, z \S+$/);
  assert.match(facts.Corners, /^[2-9] corners$/);
  assert.match(facts.Corridor, /^\d+ polygons$/);
  assert.match(facts.Walls, /^[1-9] near$/);
  assert.equal(facts.Wanted, '3.5');
  const drawn = await visit.coloursAt({ x, z }, 150);
  for (const part of ['path', 'nearWall', 'velocity', 'chosen']) {
    assert.ok(drawn.includes(COLOURS[part]), part);
  }
  assert.notEqual(await visit.colourAt({ x: 15, z: -7 }), COLOURS.lowFloor, 'the corridor');
  const costs = await page.locator('#samples td:nth-child(3)').allTextContents();
  assert.ok(costs.length >= 16);
  assert.deepEqual(
    costs,
    costs.toSorted((a, b) => a - b),
  );

  const neighbour = page.locator('#neighbours .chip').first();
  const [, name, index, gap] = /(agent (\d+)) . (\S+)/.exec(await neighbour.textContent());
  const other = run.positions[120][index];
  assert.ok(Math.abs(Math.hypot(other.x - x, other.z - z) - 1 - gap) < 0.03);
  await neighbour.click();
  assert.equal(await visit.text('#agent-name'), name);
  assert.equal(await visit.text('#samples-note'), `Run with --watch ${index} to keep them.`);

  await visit.press('f', 'Shift+ArrowRight');
  const box = await visit.view.boundingBox();
  const middle = await visit.pointAt(box.x + box.width / 2, box.y + box.height / 2);
  assert.ok(Math.abs(middle.x - run.positions[150][index].x) < 0.1, 'it follows');
  await visit.press('Escape');
  await visit.settle();
  assert.ok(await page.isHidden('#inspector'));
});

onPage('gives the reason for each state', async (visit) => {
  for (const [tick, name, state, reason, order] of [
    [0, 'hunter', 'idle', /first step/, 'chase doomed'],
    [20, 'errand', 'moving', /on its way/, 'go to x 8, z 1'],
    [20, 'lazy', 'blocked', /longer than its order allows/, 'go to x 0, z 6 (ended: too far)'],
    [90, 'upstairs', 'idle', /no order/],
    [90, 'doomed', 'removed', /taken out/],
    [90, 'hunter', 'idle', /has been removed/, 'chase doomed (ended: target lost)'],
    [90, 'errand', 'moving', /on its way/, 'go to x 18, z 1'],
    [300, 'errand', 'order met', /at its goal/, 'go to x 18, z 1 (ended: arrived)'],
    [30, 'wary', 'moving', /danger/, 'go to x -3, z 2.5'],
  ]) {
    await visit.seek(tick);
    await visit.find(name);
    assert.equal(await visit.text('#agent-state'), state, name);
    assert.match(await visit.text('#reason'), reason);
    assert.equal((await visit.facts()).Order, order);
  }
  assert.match((await visit.facts())['Danger route'], /^\d+ corners?$/);
});

onPage('keeps names as text, and lets nothing else run', async (visit, page) => {
  await visit.press('l');
  await visit.click(run.positions[0][0]);
  assert.equal(await visit.text('#agent-name'), HOSTILE.agent);
  assert.equal(await visit.text('.tip .agent b'), HOSTILE.agent);
  assert.equal(await visit.text('#title'), `${HOSTILE.file}.json`);
  assert.ok((await page.title()).startsWith(HOSTILE.file));
  assert.equal(await visit.text('#layer option:checked'), HOSTILE.layer);
  const legend = await page.locator('#legend .name').allTextContents();
  assert.ok(legend.includes(HOSTILE.group) && legend.includes(HOSTILE.layer));
  assert.equal(await page.locator('img, body script').count(), 0);
  assert.deepEqual(visit.faults, []);

  await page.evaluate(() => {
    document.body.append(Object.assign(document.createElement('script'), { text: 'attacked = 1' }));
  });
  await visit.settle();
  assert.equal(await page.evaluate(() => window.attacked), undefined);
  assert.match(visit.faults.pop(), /Content Security Policy/);
});

test('fits a small window, and is sharp on a dense screen', async () => {
  const options = { viewport: { width: 420, height: 540 }, deviceScaleFactor: 2 };
  await visitPage(await Visit.start(browser, options), run.page, async (visit, page) => {
    assert.equal(await visit.colourAt(run.positions[0][12]), GROUP_COLOURS[0]);
    await visit.click(run.positions[0][2]);
    assert.equal(await visit.text('#agent-name'), 'downstairs');
    for (const selector of ['#colour', '#help', '#play', '#axis', '#reason', '#fit', '#legend']) {
      const { x, y, width, height } = await page.locator(selector).boundingBox();
      assert.ok(x >= 0 && y >= 0 && x + width <= 420 && y + height <= 540, selector);
    }
    const { width, height } = await visit.view.boundingBox();
    assert.ok(height > 180);
    assert.equal(await page.getAttribute('.crowd', 'width'), String(2 * width));
    await page.close();
  });
});

test('says what it has thinned', () =>
  visitPage(shared, play('host', HOST, ['--watch', '7']), async (visit, page) => {
    assert.match(await visit.text('#summary'), /^23,000 agents/);
    assert.equal(await visit.text('#thinned'), 'Thinned: 1 agent in 2');
    await page.click('#thinned');
    assert.match(
      await page.innerText('#thinned-dialog'),
      /11,501 of 23,000 are shown \(1 in 2, and those/,
    );
    await visit.press('Escape', 'End');
    await visit.find('7');
    assert.equal((await visit.facts()).Order, 'hold a velocity');
    await visit.find('agent 9');
    assert.match(await visit.searchFault(), /^Agent 9 was thinned out. Run with --watch 9/);
  }));

test('shows two engines on one time bar, with one pan and zoom', () =>
  visitPage(shared, play('both', KEEP, [], 'compare'), async (visit, page) => {
    assert.deepEqual(await page.locator('.side-name').allTextContents(), ['Throng', 'DetourCrowd']);
    await visit.seek(270);
    assert.equal(await page.locator('#arrivals-now span').count(), 2);
    const tile = { x: 2, z: 6 };
    const fitted = visit.scale;
    await visit.hover(tile);
    await page.mouse.wheel(0, -400);
    await visit.calibrate(1);
    assert.ok(Math.abs(visit.scale / fitted - 2) < 0.01);
    assert.equal(await visit.colourAt(tile), NOTHING);
    await visit.press('0');
    await visit.calibrate(1);
    assert.equal(await visit.colourAt({ x: -10, z: 6.5 }), COLOURS.closedDoor);
    await visit.click({ x: 13, z: 6 });
    assert.equal(await visit.text('#agent-name'), 'upstairs');
    assert.equal(await visit.text('#agent-side'), 'DetourCrowd');
    assert.match(await visit.text('#reason'), /not its reasons/);
  }));
