// The time bar, and the plots that share its axis.
import { COLOURS, SIDE_COLOURS } from '../map/colours.js';
import { Change, byId, find, freshContext, make, roundStep } from '../map/dom.js';
import { lastAtMost } from './delta_stream.js';
import { decimal, thousands } from '../map/numbers.js';
/** @import { Figures } from './moment.js' */
/** @import { Session } from './session.js' */

/**
 * @typedef {object} Plot
 * @property {string} id
 * @property {(figures: Figures) => number} value
 * @property {(all: Figures[]) => number} top Of the axis.
 * @property {string} unit
 * @property {(figures: Figures) => string} words
 */

const PIXELS_BETWEEN_LABELS = 150;
/** So that a few slow steps do not flatten the rest, the axis ends at this many 90th centiles. */
const STEP_HEADROOM = 3;

/** @param {Figures[]} all */
function stepAxisTop(all) {
  const times = Float64Array.from(all, ({ milliseconds }) => milliseconds).sort();
  const centile = times[Math.floor(0.9 * (times.length - 1))];
  return Math.min(times[times.length - 1], STEP_HEADROOM * centile) || 1;
}

/** @type {Plot[]} */
const PLOTS = [
  {
    id: 'arrivals',
    value: ({ arrived }) => arrived,
    top: (all) => all.reduce((most, { travellers }) => Math.max(most, travellers), 1),
    unit: '',
    words: ({ arrived, travellers }) => `${thousands(arrived)} of ${thousands(travellers)}`,
  },
  {
    id: 'overlap',
    value: ({ overlapPercent }) => overlapPercent,
    top: (all) => Math.ceil(all.reduce((most, one) => Math.max(most, one.overlapPercent), 1)),
    unit: ' %',
    words: ({ overlapPercent }) => `${overlapPercent.toFixed(1)} %`,
  },
  {
    id: 'step-time',
    value: ({ milliseconds }) => milliseconds,
    top: (all) => Number(stepAxisTop(all).toPrecision(2)),
    unit: ' ms',
    words: ({ milliseconds }) => `${milliseconds.toFixed(3)} ms`,
  },
];

export class Timeline {
  #layout = new Change();
  #shownTick = new Change();

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
    this.axis = byId('axis');
    const { firstTick, lastTick } = session.recording;
    this.span = Math.max(lastTick - firstTick, 1);
    this.axis.setAttribute('aria-valuemin', String(firstTick));
    this.axis.setAttribute('aria-valuemax', String(lastTick));
    const scrub = (/** @type {PointerEvent} */ event) => {
      const box = this.axis.getBoundingClientRect();
      session.seek(firstTick + ((event.clientX - box.left) / box.width) * this.span);
    };
    this.axis.addEventListener('pointerdown', (event) => {
      this.axis.setPointerCapture(event.pointerId);
      session.play(false);
      scrub(event);
    });
    this.axis.addEventListener('pointermove', (event) => {
      if (this.axis.hasPointerCapture(event.pointerId)) scrub(event);
    });
    new ResizeObserver(() => session.redraw()).observe(this.axis);
  }

  /** @param {number} tick */
  #share(tick) {
    return (tick - this.session.recording.firstTick) / this.span;
  }

  paint() {
    const { time, recording, figures } = this.session;
    if (this.#layout.in(this.axis.clientWidth, this.axis.clientHeight, devicePixelRatio)) {
      this.#drawRuler();
      for (const plot of PLOTS) this.#drawPlot(plot);
    }
    byId('cursor').style.translate = `${this.#share(time) * this.axis.clientWidth}px`;
    const tick = Math.floor(time);
    if (!this.#shownTick.in(tick)) return;
    this.axis.setAttribute('aria-valuenow', String(tick));
    byId('seconds').textContent = `${(tick / recording.tickRate).toFixed(2)} s`;
    byId('tick').textContent = `tick ${tick}`;
    const now = recording.sides.map(
      (side, i) => figures[i][Math.max(lastAtMost(side.plots.ticks, tick), 0)],
    );
    for (const { id, words } of PLOTS) {
      byId(`${id}-now`).replaceChildren(
        ...now.map((one, i) => {
          const value = make('span', '', words(one));
          value.style.color = SIDE_COLOURS[i];
          value.title = recording.sides[i].name;
          return value;
        }),
      );
    }
  }

  #drawRuler() {
    const { firstTick, lastTick, tickRate } = this.session.recording;
    const canvas = find('#ruler', HTMLCanvasElement);
    const context = freshContext(canvas);
    const width = Math.max(canvas.clientWidth, 1);
    const step = roundStep(((this.span / tickRate) * PIXELS_BETWEEN_LABELS) / width);
    context.font = '11px system-ui, sans-serif';
    context.fillStyle = COLOURS.text;
    for (let i = Math.ceil(firstTick / tickRate / step); i * step * tickRate <= lastTick; i++) {
      const left = this.#share(i * step * tickRate) * width;
      const label = `${decimal(i * step, 4)} s`;
      context.fillRect(Math.round(left), canvas.clientHeight - 8, 1, 8);
      if (left + 4 + context.measureText(label).width > width) continue;
      context.fillText(label, left + 4, canvas.clientHeight - 7);
    }
  }

  /** @param {Plot} plot */
  #drawPlot({ id, value, top, unit }) {
    const canvas = find(`#${id}`, HTMLCanvasElement);
    const context = freshContext(canvas);
    const { clientWidth: width, clientHeight: height } = canvas;
    const axisTop = top(this.session.figures.flat());
    byId(`${id}-top`).textContent = `${thousands(axisTop)}${unit}`;
    this.session.figures.forEach((figures, side) => {
      // Each column of pixels shows its highest value, so that no spike is lost.
      /** @type {Map<number, number>} */
      const columns = new Map();
      for (const one of figures) {
        const left = Math.round(this.#share(one.tick) * width);
        columns.set(left, Math.max(columns.get(left) ?? 0, Math.min(value(one) / axisTop, 1)));
      }
      context.beginPath();
      columns.forEach((share, left) => context.lineTo(left, height - 1 - share * (height - 4)));
      context.lineWidth = 1.25;
      context.lineJoin = 'round';
      context.strokeStyle = SIDE_COLOURS[side];
      context.stroke();
      const lefts = [...columns.keys()];
      context.lineTo(lefts[lefts.length - 1], height);
      context.lineTo(lefts[0], height);
      context.fillStyle = `${SIDE_COLOURS[side]}22`;
      context.fill();
    });
  }
}
