// Turns the mouse and fingers on a map into pans, zooms and clicks.
/** @import { Camera } from './camera.js' */

/** @typedef {{ left: number, top: number }} Pixel */
/** A press that a tool has taken. @typedef {{ move(pixel: Pixel): void, end(): void }} Grip */
/**
 * @typedef {object} Listener
 * @property {() => void} changed The camera or the pointer has moved.
 * @property {(pixel: Pixel | null) => void} hover
 * @property {(pixel: Pixel, event: PointerEvent) => void} click
 * @property {() => void} [panned]
 * @property {(pixel: Pixel, event: PointerEvent) => Grip | null} [grab] Asked at a press of the
 *   main button. With null, the press pans or clicks.
 */

/** A press that moves less than this many pixels is a click. */
const CLICK_SLACK = 4;
const WHEEL_PIXELS_TO_DOUBLE = 400;
/** For `WheelEvent.deltaMode`: pixels, lines and pages. */
const WHEEL_UNITS = [1, 32, 400];

/** @param {Pixel} a @param {Pixel} b */
function pixelsBetween(a, b) {
  return Math.hypot(a.left - b.left, a.top - b.top);
}

/** @param {HTMLElement} surface @param {Camera} camera @param {Listener} listener */
export function followGestures(surface, camera, listener) {
  /** @type {Map<number, Pixel>} */
  const pressed = new Map();
  let dragged = false;
  /** @type {Grip | null} */
  let grip = null;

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
    listener.panned?.();
    camera.pan((to.left - from.left) / pressed.size, (to.top - from.top) / pressed.size);
    const other = [...pressed.values()].find((pixel) => pixel !== to);
    if (!other) return;
    const spread = pixelsBetween(other, to) / Math.max(pixelsBetween(other, from), 1);
    camera.zoom(spread, (other.left + to.left) / 2, (other.top + to.top) / 2);
  }

  function letGo() {
    grip?.end();
    grip = null;
  }

  surface.addEventListener('pointerdown', (event) => {
    surface.setPointerCapture(event.pointerId);
    pressed.set(event.pointerId, pixelOf(event));
    letGo();
    dragged = pressed.size > 1;
    if (!dragged && event.button === 0) grip = listener.grab?.(pixelOf(event), event) ?? null;
    listener.changed();
  });
  surface.addEventListener('pointermove', (event) => {
    const [from, to] = [pressed.get(event.pointerId), pixelOf(event)];
    if (grip && from) {
      pressed.set(event.pointerId, to);
      grip.move(to);
    } else if (from) drag(event.pointerId, from, to);
    listener.hover(from && (dragged || grip) ? null : to);
    listener.changed();
  });
  surface.addEventListener('pointerup', (event) => {
    if (pressed.delete(event.pointerId) && !dragged && !grip) listener.click(pixelOf(event), event);
    letGo();
    listener.changed();
  });
  surface.addEventListener('pointercancel', (event) => {
    pressed.delete(event.pointerId);
    letGo();
  });
  surface.addEventListener('contextmenu', (event) => event.preventDefault());
  surface.addEventListener('pointerleave', () => {
    listener.hover(null);
    listener.changed();
  });
  surface.addEventListener(
    'wheel',
    (event) => {
      event.preventDefault();
      const { left, top } = pixelOf(event);
      const pixels = event.deltaY * WHEEL_UNITS[event.deltaMode];
      camera.zoom(2 ** (-pixels / WHEEL_PIXELS_TO_DOUBLE), left, top);
      listener.changed();
    },
    { passive: false },
  );
}
