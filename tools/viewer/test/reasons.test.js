// The replay page says why agents stand, finds them, and keeps floors and figures apart.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { after, before, test } from 'node:test';
import { COLOURS, GROUP_COLOURS, UNGROUPED_COLOUR } from '../src/map/colours.js';
import { Visit, launch, visitPage } from './browser.js';
import { CAUSES, HOSTILE, LOFT, MULTITUDE, PRESSING, pathOf, play } from './runs.js';

const causes = play('causes', CAUSES, ['--metrics', pathOf('causes.metrics')]);
const multitude = play('multitude', MULTITUDE);
const pressing = play('pressing', PRESSING);
const loft = play('loft', LOFT);
let browser;
let shared;

before(async () => {
  browser = await launch();
  shared = await Visit.start(browser, { viewport: { width: 1100, height: 760 } });
});
after(() => browser.close());

function onPage(path, name, body) {
  test(name, () => visitPage(shared, path, body));
}

async function listed(visit) {
  await visit.settle();
  return visit.page.locator('#found .agent .name:first-child').allTextContents();
}

onPage(causes, "gives the library's reason, and names and marks the culprit", async (visit) => {
  const { held } = JSON.parse(readFileSync(pathOf('causes.metrics'), 'utf8'));
  await visit.press('End');
  for (const [agent, reason, sentence, by] of [
    [0, 'door', 'The closed door gate cuts its path.', 'gate'],
    [1, 'obstacle', `The obstacle ${HOSTILE.agent} is in its way.`, HOSTILE.agent],
    [2, 'agent', 'One agent, Guard, is in its way.', 'Guard'],
    [3, 'too_wide', 'It is too wide for the way to its goal.'],
    [4, 'too_far', 'The way is longer than its order allows.'],
    [5, 'agent', 'One agent, hero, is in its way.', 'hero'],
    [6, 'no_way', 'No floor that it may walk on was found to lead where it is sent.'],
  ]) {
    await visit.find(`agent ${agent}`);
    const facts = await visit.facts();
    assert.deepEqual(
      [facts.Reason, await visit.text('#reason'), facts['Held by']],
      [reason, sentence, by],
    );
    assert.deepEqual(held[agent], { agent, reason, ...(by && { by }) });
    await visit.press('0');
    const colours = await visit.coloursAt({ x: 0, z: 10 * agent }, 25);
    assert.equal(colours.includes(COLOURS.culprit), Boolean(by), reason);
    await visit.picture(`reason-${agent}`);
  }
});

onPage(pressing, 'tells a jam from a crate and from a wall', async (visit, page) => {
  await visit.press('End');
  await visit.find('pusher');
  assert.equal(await visit.text('#reason'), 'The obstacle crate is in its way.');
  await visit.find('stray');
  assert.equal((await visit.facts()).Reason, 'no_way');
  await page.click('#found .reason >> text=crowd');
  assert.ok(Number(await visit.text('#found-count')) > 20);
  await visit.press('n');
  assert.match(await visit.text('#reason'), /^A crowd is in its way/);
  await visit.picture('jam');
});

onPage(causes, 'a click on a culprit selects it', async (visit, page) => {
  await visit.press('End');
  await visit.find('at the guard');
  await page.click('#facts .chip');
  assert.equal(await visit.text('#agent-name'), 'Guard');
});

onPage(causes, 'doors and obstacles show their names', async (visit, page) => {
  await page.evaluate(() => {
    const { fillText } = CanvasRenderingContext2D.prototype;
    window.written = new Set();
    CanvasRenderingContext2D.prototype.fillText = function (text, ...rest) {
      if (this.canvas.className === 'crowd') window.written.add(text);
      fillText.call(this, text, ...rest);
    };
  });
  await visit.hover({ x: 0, z: 0 });
  assert.equal(await visit.text('.tip .barrier'), 'gate closed door');
  await visit.hover({ x: 0, z: 10 });
  assert.equal(await visit.text('.tip .barrier'), `${HOSTILE.agent} obstacle`);
  assert.deepEqual(await page.evaluate(() => [...window.written]), [
    'gate',
    `${HOSTILE.agent.slice(0, 24)}\u2026`,
  ]);
});

onPage(causes, 'a running player is not idle, and "arrived" is one count', async (visit, page) => {
  await visit.seek(60);
  await visit.find('runner');
  assert.equal(await visit.text('#agent-state'), 'moved by the host');
  assert.equal((await visit.facts()).Actual, '1.0');

  await visit.load(loft);
  await visit.press('End', 'c');
  assert.match(await visit.text('#legend'), /order met1/);
  assert.deepEqual((await page.innerText('body')).match(/arrived\s*\d+/gi), ['Arrived\n1']);
});

onPage(
  causes,
  'search takes indices, states, reasons, culprits and parts of names',
  async (visit, page) => {
    await visit.press('End', '/');
    for (const [text, names] of [
      ['Agent 6', ['agent 6']],
      ['THE G', ['at the gate', 'at the guard']],
      ['too_wide', ['giant']],
      ['too far', ['lazy']],
      ['hero', ['at the player', 'hero']],
      ['idle', ['Guard']],
      ['agent 66', []],
    ]) {
      await page.fill('#search', text);
      assert.deepEqual((await listed(visit)).sort(), names, text);
    }
    await visit.press('Enter');
    assert.equal(await visit.searchFault(), 'No agent fits this, at this time.');
    await page.fill('#search', 'gian');
    await visit.press('Enter');
    assert.equal(await visit.text('#agent-name'), 'giant');
  },
);

onPage(
  multitude,
  'lists the stuck among 5,000 by time, and a key visits each',
  async (visit, page) => {
    assert.equal(await visit.text('#found-count'), '0');
    await visit.press('End');
    assert.deepEqual(await listed(visit), ['early', 'middling', 'late']);
    assert.equal(await visit.text('#found .reason'), 'too far3');
    assert.deepEqual(await page.locator('#found .time').allTextContents(), [
      '1.5 s',
      '1.0 s',
      '0.5 s',
    ]);
    await visit.picture('stuck');
    const visited = [];
    for (const key of ['n', 'n', 'n', 'n', 'Shift+N']) {
      await visit.press(key);
      visited.push(await visit.text('#agent-name'));
    }
    assert.deepEqual(visited, ['early', 'middling', 'late', 'early', 'late']);
    assert.equal(await visit.text('#found-count'), '3 of 3');
    await page.click('#found .agent >> text=middling');
    assert.equal(await visit.text('#agent-name'), 'middling');
  },
);

onPage(multitude, "a legend's row filters, and so does a group's name", async (visit, page) => {
  const shows = async (group) =>
    (await visit.coloursAt({ x: 0, z: 60 * group - 30 }, 60)).includes(GROUP_COLOURS[group]);
  await visit.press('End', '+');
  await visit.settle();
  await visit.calibrate();
  assert.deepEqual([await shows(0), await shows(1)], [true, true]);
  await page.click('#legend >> text=south folk');
  assert.equal(await visit.text('#found-count'), '2,500');
  assert.deepEqual([await shows(0), await shows(1)], [false, true]);
  await visit.picture('filter');
  await page.click('#legend >> text=south folk');
  assert.equal(await visit.text('#found-count'), '3');
  await page.fill('#search', 'north');
  assert.deepEqual([await shows(0), await shows(1)], [true, false]);
  await visit.press('Escape', 'Escape', 'c');
  await page.click('#legend >> text=blocked');
  assert.deepEqual(await listed(visit), ['early', 'middling', 'late']);
});

onPage(loft, 'following and searching change floor with the agent', async (visit, page) => {
  const floor = async () => (await visit.text('#floor option:checked')).slice(0, 1);
  await page.selectOption('#floor', { index: 1 });
  await visit.find('climber');
  await visit.press('f');
  assert.equal(await floor(), '1');
  await visit.press('End');
  assert.match(await visit.text('#floor option:checked'), /y 6\./);
  await visit.calibrate();
  assert.ok((await visit.coloursAt({ x: 15, z: 5 }, 4)).includes(UNGROUPED_COLOUR));
  await visit.picture('climbed');
  await visit.find('below');
  assert.equal(await floor(), '1');
  await page.selectOption('#floor', { index: 2 });
  assert.equal(await floor(), '2');
  assert.equal(await page.getAttribute('#follow', 'aria-pressed'), 'false');
});

onPage(
  loft,
  'with all floors, upper agents are on top and lower ones dimmed',
  async (visit, page) => {
    await page.click('#overlaps');
    const isBright = async (point) => (await visit.colourAt(point)) === UNGROUPED_COLOUR;
    const [both, onlyBelow, inTheOpen] = [
      { x: -4.8, z: 5.8 },
      { x: -4.8, z: 6.4 },
      { x: -15.3, z: 5 },
    ];
    assert.deepEqual(
      [await isBright(both), await isBright(onlyBelow), await isBright(inTheOpen)],
      [true, false, true],
    );
    assert.notEqual(await visit.colourAt(onlyBelow), await visit.colourAt({ x: -2, z: 6.4 }));
    await visit.click({ x: -4.5, z: 5.95 });
    assert.equal(await visit.text('#agent-name'), 'above');
    await visit.press('Escape', 'PageUp');
    assert.ok(await isBright(onlyBelow));
  },
);

onPage(loft, "a layer's value is that of the agent's own floor, from tick 0", async (visit) => {
  const valueAt = async (point) => {
    await visit.hover(point);
    return visit.text('.tip .value');
  };
  await visit.press('l');
  assert.equal(await visit.tick(), 0);
  assert.equal(await valueAt({ x: -4.5, z: 5.4 }), 'fire: 0');
  assert.equal(await valueAt({ x: -4.5, z: 6.5 }), 'fire: 8');
  assert.equal(await valueAt({ x: -3, z: 4.5 }), 'fire: 0');
  await visit.picture('floors');
  for (const [name, value] of [
    ['above', 'fire: 0'],
    ['below', 'fire: 8'],
  ]) {
    await visit.find(name);
    assert.equal((await visit.facts()).Layer, value);
  }
});

onPage(causes, 'the address keeps the time and the selected agent', async (visit, page) => {
  await visit.seek(300);
  await visit.find('giant');
  await page.waitForURL(/#tick=300&agent=3$/);
  await page.reload();
  assert.deepEqual([await visit.tick(), await visit.text('#agent-name')], [300, 'giant']);
  await page.evaluate(() => (location.hash = 'tick=9999&agent=nobody&side=7'));
  await page.waitForSelector('#inspector', { state: 'hidden' });
  assert.equal(await visit.tick(), 600);
});

test("the compare page has the command's totals and notes", async () => {
  const path = pathOf('compared.html');
  const table = execFileSync(
    process.env.THRONG,
    ['compare', pathOf('causes.json'), '--html', path],
    { encoding: 'utf8' },
  );
  const [, rows, notes] = table
    .trim()
    .split('\n\n')
    .map((part) => part.split('\n'));
  await visitPage(shared, path, async (visit, page) => {
    const words = (line) => line.trim().split(/\s+/).join(' ');
    assert.deepEqual(
      (await page.locator('#totals tr').allInnerTexts()).map(words),
      rows.map(words),
    );
    assert.deepEqual(
      await page.locator('#notes li:visible').allTextContents(),
      notes.map((note) => note.replace(/^- /, '')),
    );
    assert.match(await visit.text('#notes'), /obstacles/i);
    await visit.press('End');
    await visit.picture('compared');
  });
});

test('search works in a narrow window', async () => {
  const narrow = await Visit.start(browser, { viewport: { width: 380, height: 640 } });
  await visitPage(narrow, causes, async (visit, page) => {
    await page.click('#end');
    await page.click('#search');
    await page.keyboard.type('crate\n');
    assert.equal(await visit.text('#agent-name'), 'at the crate');
    for (const selector of ['#search', '#next', '#reason']) {
      const [panel, { x, y, width, height }] = await Promise.all(
        ['#panel', selector].map((one) => page.locator(one).boundingBox()),
      );
      assert.ok(
        x >= 0 && x + width <= 380 && y >= panel.y && y + height <= panel.y + panel.height,
        selector,
      );
    }
    await visit.picture('narrow');
    await page.close();
  });
});
