// Turns the mouse and fingers on a map into pans, zooms and clicks.
/** @import { Session } from './session.js' */

/** @typedef {{ left: number, top: number }} Pixel */

/** A press that moves less than this many pixels is a click. */
const CLICK_SLACK = 4;
const WHEEL_PIXELS_TO_DOUBLE = 400;
/** For `WheelEvent.deltaMode`: pixels, lines and pages. */
const WHEEL_UNITS = [1, 32, 400];

/** @param {Pixel} a @param {Pixel} b */
function pixelsBetween(a, b) {
  return Math.hypot(a.left - b.left, a.top - b.top);
}

/**
 * @param {HTMLElement} surface @param {Session} session
 * @param {{ hover: (pixel: Pixel | null) => void, click: (pixel: Pixel) => void }} listener
 */
export function followGestures(surface, session, listener) {
  const { camera } = session;
  /** @type {Map<number, Pixel>} */
  const pressed = new Map();
  let dragged = false;

  /** @param {MouseEvent} event @returns {Pixel} */
  function pixelOf(event) {
    const box = surface.getBoundingClientRect();
    return { left: event.clientX - box.left, top: event.clientY - box.top };
  }

  /** @param {number} id @param {Pixel} from @param {Pixel} to */
  function drag(id, from, to) {
    dragged ||= pressed.size > 1 || pixelsBetween(from, to) >= CLICK_SLACK;
    if (!dragged) return;
    pressed.set(id, to);
    session.follows = false;
    camera.pan((to.left - from.left) / pressed.size, (to.top - from.top) / pressed.size);
    const other = [...pressed.values()].find((pixel) => pixel !== to);
    if (!other) return;
    const spread = pixelsBetween(other, to) / Math.max(pixelsBetween(other, from), 1);
    camera.zoom(spread, (other.left + to.left) / 2, (other.top + to.top) / 2);
  }

  surface.addEventListener('pointerdown', (event) => {
    if (event.button > 1) return;
    surface.setPointerCapture(event.pointerId);
    pressed.set(event.pointerId, pixelOf(event));
    dragged = pressed.size > 1;
  });
  surface.addEventListener('pointermove', (event) => {
    const from = pressed.get(event.pointerId);
    if (from) drag(event.pointerId, from, pixelOf(event));
    listener.hover(from && dragged ? null : pixelOf(event));
    session.redraw();
  });
  surface.addEventListener('pointerup', (event) => {
    if (pressed.delete(event.pointerId) && !dragged) listener.click(pixelOf(event));
  });
  surface.addEventListener('pointercancel', (event) => pressed.delete(event.pointerId));
  surface.addEventListener('pointerleave', () => {
    listener.hover(null);
    session.redraw();
  });
  surface.addEventListener(
    'wheel',
    (event) => {
      event.preventDefault();
      const { left, top } = pixelOf(event);
      const pixels = event.deltaY * WHEEL_UNITS[event.deltaMode];
      camera.zoom(2 ** (-pixels / WHEEL_PIXELS_TO_DOUBLE), left, top);
      session.redraw();
    },
    { passive: false },
  );
}
