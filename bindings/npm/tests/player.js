// Behaves as tests/bindings/scene.cpp does: player.js node|chromium play|resume LEVEL SNAPSHOT
import { readFileSync, writeFileSync } from 'node:fs';
import { playScene } from './scene.js';

async function playInChromium(...inputs) {
  const { openBrowser } = await import('./browser.js');
  const { visit, close } = await openBrowser();
  try {
    const page = await visit('bindings/npm/tests/blank.html');
    const play = async (given) => (await import('./scene.js')).playScene(...given);
    return await page.evaluate(play, inputs);
  } finally {
    await close();
  }
}

const [host, mode, levelFile, snapshotFile] = process.argv.slice(2);
const read = (file) => new Uint8Array(readFileSync(file));
const play = host === 'node' ? playScene : playInChromium;
const { digest, snapshot } = await play(read(levelFile), mode === 'resume' && read(snapshotFile));
if (mode === 'play') writeFileSync(snapshotFile, snapshot);
console.log(digest);
