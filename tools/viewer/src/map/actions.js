// Connects a page's buttons and keys with what they do.
import { byId, find } from './dom.js';
/** @import { Camera } from './camera.js' */

/** @typedef {Record<string, () => unknown>} Actions */

const ZOOM_STEP = 1.5;
const PAN_PIXELS = 80;

/** @param {() => Camera} camera @param {() => void} panned Called when its centre is moved. */
export function cameraActions(camera, panned = () => {}) {
  const pan = (/** @type {number} */ right, /** @type {number} */ down) => () => {
    panned();
    camera().pan(right * PAN_PIXELS, down * PAN_PIXELS);
  };
  const zoomIn = () => camera().zoom(ZOOM_STEP);
  const zoomOut = () => camera().zoom(1 / ZOOM_STEP);
  const fit = () => {
    panned();
    camera().fit();
  };
  return {
    buttons: { 'zoom-in': zoomIn, 'zoom-out': zoomOut, fit },
    keys: {
      '+': zoomIn,
      '=': zoomIn,
      '-': zoomOut,
      0: fit,
      w: pan(0, 1),
      a: pan(1, 0),
      s: pan(0, -1),
      d: pan(-1, 0),
    },
  };
}

/**
 * @param {Actions} buttons By their ids.
 * @param {Actions} keys By `KeyboardEvent.key`, with letters in lower case, or like "Shift+N".
 * @param {() => void} redraw
 */
export function connectActions(buttons, keys, redraw) {
  for (const [id, action] of Object.entries(buttons)) {
    // A click leaves the focus alone, so that the space bar still plays rather than clicks again.
    byId(id).addEventListener('mousedown', (event) => event.preventDefault());
    byId(id).addEventListener('click', () => {
      action();
      redraw();
    });
  }
  document.addEventListener('keydown', (event) => {
    const { key, target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || !(target instanceof Element)) return;
    if (target.matches('[type=search]') || document.querySelector('dialog[open]')) return;
    if (key === ' ' && target.matches('button, summary')) return;
    const shifted = event.shiftKey ? keys[`Shift+${key}`] : undefined;
    const action = shifted ?? keys[key.length === 1 ? key.toLowerCase() : key];
    if (!action) return;
    event.preventDefault();
    action();
    redraw();
  });
  document.addEventListener('change', redraw);
  for (const dialog of document.querySelectorAll('dialog')) {
    find('button', HTMLElement, dialog).addEventListener('click', () => dialog.close());
  }
}
