// Both pages start and work in Firefox. FIREFOX names the browser.
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { firefox } from 'playwright-core';
import { COLOURS } from '../src/map/colours.js';
import { Visit, visitPage } from './browser.js';
import { CAUSES, play } from './runs.js';

let browser;
let shared;

before(async () => {
  browser = await firefox.launch({ channel: 'moz-firefox', executablePath: process.env.FIREFOX });
  shared = await Visit.start(browser, {
    viewport: { width: 1100, height: 760 },
    offline: undefined,
  });
});
after(() => browser.close());

test('the replay page names and marks a culprit in Firefox', () =>
  visitPage(shared, play('causes', CAUSES), async (visit) => {
    await visit.press('End');
    await visit.find('at the gate');
    await visit.press('0');
    assert.equal(await visit.text('#reason'), 'The closed door gate cuts its path.');
    assert.ok((await visit.coloursAt({ x: 0, z: 0 }, 25)).includes(COLOURS.culprit));
    await visit.picture('firefox-replay');
  }));

test('the playground steps its crowd, and takes an obstacle, in Firefox', () =>
  visitPage(shared, process.env.PLAYGROUND, async (visit, page) => {
    await page.click('#obstacle');
    await visit.click({ x: 18, z: 22 });
    await page.waitForFunction(
      () => parseFloat(document.querySelector('#seconds').textContent) > 2,
    );
    assert.equal(await visit.colourAt({ x: 18, z: 22 }), COLOURS.obstacle);
    assert.match(await visit.text('#step-time'), /^\d+\.\d\d ms$/);
    await visit.picture('firefox-playground');
  }));
