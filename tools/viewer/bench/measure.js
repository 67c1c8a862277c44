// Prints a page's size, what it leaves out, and what it costs to seek and play.
// CHROMIUM=$(command -v chromium) node tools/viewer/bench/measure.js PAGE
import { statSync } from 'node:fs';
import { Visit, launch } from '../test/browser.js';

const path = process.argv[2];
const browser = await launch();
const visit = await Visit.start(browser, { viewport: { width: 1360, height: 820 } });
await visit.load(path);
const { page } = visit;
const protocol = await page.context().newCDPSession(page);
await protocol.send('Performance.enable', { timeDomain: 'threadTicks' });

/** The processor time of the page's thread, which other programs do not disturb. */
async function spent() {
  const { metrics } = await protocol.send('Performance.getMetrics');
  const seconds = metrics.find(({ name }) => name === 'ThreadTime').value;
  return { ms: 1000 * seconds, frames: await page.evaluate(() => window.framesAsked) };
}

async function measure(name, action) {
  const before = await spent();
  await action();
  await visit.settle();
  const { ms, frames } = await spent();
  const pictures = frames - before.frames;
  console.log(`${name}: ${((ms - before.ms) / pictures).toFixed(1)} ms for each of ${pictures}`);
}

async function playAWhile() {
  await visit.press('Space');
  await page.waitForTimeout(3000);
  await visit.press('Space');
}

console.log(`${(statSync(path).size / 1e6).toFixed(1)} MB`);
console.log((await page.locator('#thinned-notes li').allTextContents()).join('\n'));
// A page first reads through its recording.
await page.waitForTimeout(10000);
await measure('jumping to the end', () => visit.press('End'));
const { x, y, width } = await page.locator('#axis').boundingBox();
await measure('scrubbing', () => visit.drag([x + width - 9, y + 9], [x + width / 3, y + 9]));
await measure('playing', playAWhile);
await visit.find('0');
await visit.press('+', '+', 'f');
await measure('playing, following an agent', playAWhile);
await browser.close();
