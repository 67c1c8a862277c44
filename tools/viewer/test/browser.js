// A page in headless Chromium, used as a person would. CHROMIUM names the browser. If SCREENSHOTS
// names a folder, tests leave pictures there.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';

export function launch() {
  return chromium.launch({ executablePath: process.env.CHROMIUM, args: ['--disable-gpu'] });
}

export async function keepPicture(page, name) {
  const folder = process.env.SCREENSHOTS;
  if (folder) await page.screenshot({ path: join(folder, `${name}.png`) });
}

/** No test may see a request, an error or a breach of the policy. */
export async function visitPage(visit, path, body) {
  await visit.load(path);
  await visit.calibrate();
  await body(visit, visit.page);
  assert.deepEqual(visit.faults, []);
}

export class Visit {
  /** Requests, errors and breaches of the security policy. */
  faults = [];

  /** A new window costs much more than a new load, so tests share one. */
  static async start(browser, options) {
    const visit = new Visit();
    const page = await browser.newPage({ offline: true, ...options });
    page.on('request', (sent) => sent.isNavigationRequest() || visit.faults.push(sent.url()));
    page.on('pageerror', (error) => visit.faults.push(error.stack));
    page.on('console', (message) => visit.faults.push(message.text()));
    await page.addInitScript(() => {
      const request = requestAnimationFrame.bind(window);
      window.framesAsked = 0;
      window.requestAnimationFrame = (callback) => (window.framesAsked++, request(callback));
      // The page asked first, so it has painted by then.
      window.settled = () => new Promise(request);
    });
    visit.page = page;
    return visit;
  }

  async load(path) {
    this.faults = [];
    await this.page.goto(pathToFileURL(path).href);
    await this.settle();
    assert.ok(await this.page.isHidden('#notice'), await this.page.textContent('#notice'));
  }

  async picture(name) {
    await this.settle();
    await keepPicture(this.page, name);
  }

  settle() {
    return this.page.evaluate(() => window.settled());
  }

  text(selector) {
    const read = (wanted) =>
      window.settled().then(() => document.querySelector(wanted).textContent);
    return this.page.evaluate(read, selector);
  }

  async tick() {
    return Number((await this.text('#tick')).replace('tick ', ''));
  }

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** Clicks the time bar, which has more pixels than these runs have ticks. */
  async seek(tick) {
    const { first, last, x, y, width } = await this.page.evaluate(() => {
      const axis = document.querySelector('#axis');
      const box = axis.getBoundingClientRect().toJSON();
      return { first: Number(axis.ariaValueMin), last: Number(axis.ariaValueMax), ...box };
    });
    const left = Math.min((width * (tick - first)) / (last - first), width - 0.6);
    await this.page.mouse.click(x + left, y + 10);
    assert.equal(await this.tick(), tick);
  }

  /** The point of the level that the page says is under a pixel. */
  async pointAt(left, top) {
    await this.page.mouse.move(left, top);
    const [, x, z] = /x (\S+), z (\S+)/.exec(await this.text('.tip:not([hidden]) .place'));
    return { x: Number(x), z: Number(z) };
  }

  /** Learns where the level lies on a side's map. Call it again after a pan or a zoom. */
  async calibrate(side = 0) {
    this.view = this.page.locator('.view').nth(side);
    const { x: left, y: top } = await this.view.boundingBox();
    const near = await this.pointAt(left + 50, top + 50);
    const far = await this.pointAt(left + 300, top + 50);
    this.scale = 250 / (far.x - near.x);
    this.pixelOf = ({ x, z }) => [
      left + 50 + (x - near.x) * this.scale,
      top + 50 + (z - near.z) * this.scale,
    ];
  }

  click(point) {
    return this.page.mouse.click(...this.pixelOf(point));
  }

  hover(point) {
    return this.page.mouse.move(...this.pixelOf(point));
  }

  async drag(from, to) {
    await this.page.mouse.move(...from);
    await this.page.mouse.down();
    await this.page.mouse.move(...to, { steps: 3 });
    await this.page.mouse.up();
  }

  /** The colours, like #rrggbb, that the map shows within so many pixels of a point. */
  async coloursAt(point, reach = 0) {
    await this.settle();
    const read = (view, [left, top, pixels]) => {
      const box = view.getBoundingClientRect();
      const side = 2 * pixels + 1;
      const context = new OffscreenCanvas(side, side).getContext('2d');
      const [x, y] = [left - box.left, top - box.top].map((at) =>
        Math.floor(at * devicePixelRatio),
      );
      for (const canvas of view.querySelectorAll('canvas')) {
        context.drawImage(canvas, pixels - x, pixels - y);
      }
      const words = new Uint32Array(context.getImageData(0, 0, side, side).data.reverse().buffer);
      return [...new Set(words)].map((word) => `#${(word >>> 8).toString(16).padStart(6, '0')}`);
    };
    return this.view.evaluate(read, [...this.pixelOf(point), reach]);
  }

  async colourAt(point) {
    return (await this.coloursAt(point))[0];
  }

  /** The inspector's facts, by name. */
  async facts() {
    await this.settle();
    const read = (terms) => terms.map((term) => [term.textContent, term.nextSibling.textContent]);
    return Object.fromEntries(await this.page.locator('#inspector dt:visible').evaluateAll(read));
  }

  async find(word) {
    await this.press('/');
    await this.page.keyboard.insertText(word);
    await this.press('Enter');
  }

  searchFault() {
    return this.page.locator('#search').evaluate((field) => field.validationMessage);
  }
}
