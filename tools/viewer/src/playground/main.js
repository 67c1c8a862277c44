// Loads Throng, and opens the first scene.
import { init } from 'throng';
import wasm from 'throng/throng.wasm';
import { byId } from '../map/dom.js';
import { connectControls } from './controls.js';
import { Page } from './page.js';
import { READY_SCENES } from './scenes.js';

try {
  await init(wasm);
  const [[name, makeScene]] = Object.entries(READY_SCENES);
  const page = new Page(name, makeScene());
  connectControls(page);
  addEventListener('error', ({ message }) => page.say(message));
  byId('notice').hidden = true;
} catch (error) {
  byId('notice').textContent = `The playground cannot start. ${error}`;
}
