// Both pages start and work in Firefox. FIREFOX names the browser. Playwright cannot drive the
// release that Debian has, so this uses Puppeteer.
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { launch } from 'puppeteer-core';
import { COLOURS } from '../src/map/colours.js';
import { keepPicture } from './browser.js';
import { CAUSES, play } from './runs.js';

let browser;

before(async () => {
  const defaultViewport = { width: 1100, height: 760 };
  browser = await launch({
    browser: 'firefox',
    executablePath: process.env.FIREFOX,
    defaultViewport,
    timeout: 120000,
  });
});
after(() => browser.close());

async function inFirefox(path, picture, body) {
  const page = await browser.newPage();
  const faults = [];
  page.on('pageerror', (error) => faults.push(error.message));
  await page.goto(pathToFileURL(path).href);
  await page.waitForSelector('#notice', { hidden: true });
  await body(page, (selector) => page.$eval(selector, (found) => found.textContent));
  await keepPicture(page, picture);
  assert.deepEqual(faults, []);
  await page.close();
}

/** Whether the crowd's canvas has a colour, like #rrggbb, after the next frame. */
function shows(page, colour) {
  return page.$eval(
    '.crowd',
    async (canvas, wanted) => {
      await new Promise(requestAnimationFrame);
      const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
      return new Uint32Array(data.reverse().buffer).includes(parseInt(`${wanted.slice(1)}ff`, 16));
    },
    colour,
  );
}

test('the replay page names and marks a culprit in Firefox', () =>
  inFirefox(play('causes', CAUSES), 'firefox-replay', async (page, text) => {
    await page.keyboard.press('End');
    assert.equal(await shows(page, COLOURS.culprit), false);
    await page.type('#search', 'at the gate');
    await page.keyboard.press('Enter');
    assert.equal(await shows(page, COLOURS.culprit), true);
    assert.equal(await text('#reason'), 'The closed door gate cuts its path.');
  }));

test('the playground steps its crowd, and takes an obstacle, in Firefox', () =>
  inFirefox(process.env.PLAYGROUND, 'firefox-playground', async (page, text) => {
    assert.equal(await shows(page, COLOURS.obstacle), false);
    await page.click('#obstacle');
    await page.click('#map');
    await page.waitForFunction(
      () => parseFloat(document.querySelector('#seconds').textContent) > 2,
    );
    assert.equal(await shows(page, COLOURS.obstacle), true);
    assert.match(await text('#step-time'), /^\d+\.\d\d ms$/);
  }));
