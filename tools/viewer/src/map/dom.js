// The few things that every part of the page asks of the document.

/**
 * @template {Element} T
 * @param {string} selector @param {new () => T} type @param {ParentNode} within
 */
export function find(selector, type, within = document) {
  const found = within.querySelector(selector);
  if (!(found instanceof type)) throw new Error(`The page has no ${selector}.`);
  return found;
}

/** @param {string} id */
export function byId(id) {
  return find(`#${id}`, HTMLElement);
}

/**
 * Strings become text, never markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {string} className @param {(Node | string)[]} children
 */
export function make(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

/** @param {string} background @param {string} className */
export function swatch(background, className = 'swatch') {
  const made = make('i', className);
  made.style.background = background;
  return made;
}

/**
 * Gives a canvas one pixel for each of the screen's, and clears it. Drawing is in CSS pixels.
 * @param {HTMLCanvasElement} canvas
 */
export function freshContext(canvas, width = canvas.clientWidth, height = canvas.clientHeight) {
  const across = Math.max(1, Math.round(width * devicePixelRatio));
  const down = Math.max(1, Math.round(height * devicePixelRatio));
  if (canvas.width !== across) canvas.width = across;
  if (canvas.height !== down) canvas.height = down;
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
  context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  context.clearRect(0, 0, width + 1, height + 1);
  return context;
}

/** Tells whether any of some values differs from last time, so that work can be left undone. */
export class Change {
  /** @type {unknown[]} */
  #last = [];

  /** @param {unknown[]} values */
  in(...values) {
    const changed = values.some((value, i) => value !== this.#last[i]);
    this.#last = values;
    return changed;
  }
}

/** @param {number} value @param {number} low @param {number} high */
export function clamp(value, low, high) {
  return Math.min(Math.max(value, low), high);
}

/** The largest of 1, 2 and 5 times a power of ten that is at most this. @param {number} limit */
export function roundStep(limit) {
  const power = 10 ** Math.floor(Math.log10(limit));
  return power * ([5, 2].find((factor) => factor * power <= limit) ?? 1);
}
