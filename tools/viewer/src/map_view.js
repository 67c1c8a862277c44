// One side's map: the ground on one canvas, the agents on another, and what the pointer is on.
import { SIDE_COLOURS } from './colours.js';
import { Discs } from './discs.js';
import { Change, byId, find, freshContext, make, roundStep, swatch } from './dom.js';
import { agentAt, drawAgents } from './draw_agents.js';
import { drawCorridor, drawSelection, placesInFocus } from './draw_selection.js';
import { drawBarriers } from './draw_world.js';
import { followGestures } from './gestures.js';
import { Ground } from './ground.js';
import { HeatMap } from './heat.js';
import { poseAt } from './moment.js';
import { Pen } from './pen.js';
import { agentName, decimal, pointInWords, stateName } from './words.js';
/** @import { Pixel } from './gestures.js' */
/** @import { Pose } from './moment.js' */
/** @import { Moment, Session } from './session.js' */

const LONGEST_SCALE_BAR = 120;
const TIP_OFFSET = 16;

/** After the pointer, or before it at the edge. @param {number} at @param {number} size */
function besidePointer(at, size, /** @type {number} */ room) {
  const after = at + TIP_OFFSET;
  return `${after + size > room ? Math.max(0, at - TIP_OFFSET - size) : after}px`;
}

export class MapView {
  /** @type {Pixel | null} */
  #pointer = null;
  #scaleChange = new Change();
  #discs = new Discs();

  /** @param {Session} session @param {number} index Of the side. */
  constructor(session, index) {
    const { recording } = session;
    this.session = session;
    this.side = recording.sides[index];
    this.shapes = session.shapes[index];
    this.root = make('section', 'view');
    this.root.append(find('#view-parts', HTMLTemplateElement).content.cloneNode(true));
    byId('views').append(this.root);
    this.ground = new Ground(find('.ground', HTMLCanvasElement, this.root), session, index);
    this.canvas = find('.crowd', HTMLCanvasElement, this.root);
    const label = this.#part('.side-name');
    label.append(swatch(SIDE_COLOURS[index], 'swatch line'), this.side.name);
    label.hidden = recording.sides.length === 1;

    followGestures(this.root, session, {
      hover: (pixel) => (this.#pointer = pixel),
      click: ({ left, top }) => {
        const pose = poseAt(recording, this.side, session.time);
        session.select(agentAt(session, pose, session.camera.pointAt(left, top)), index);
      },
    });
    new ResizeObserver(() => {
      if (index === 0) session.camera.resize(this.root.clientWidth, this.root.clientHeight);
      session.redraw();
    }).observe(this.root);
  }

  /** @param {string} selector */
  #part(selector) {
    return find(selector, HTMLElement, this.root);
  }

  /** @param {Moment} moment */
  paint({ pose, present, details }) {
    const { session, side, shapes } = this;
    const layer = side.layers[session.layer];
    const heat =
      layer &&
      new HeatMap(session.recording.agents, layer, layer.track.at(session.time), session.storey);
    this.ground.paint(heat);
    const { camera } = session;
    const pen = new Pen(freshContext(this.canvas, camera.width, camera.height), camera);
    if (details) drawCorridor(pen, details, shapes);
    drawBarriers(pen, side.barriers.at(session.time), shapes, session.storey);
    drawAgents(pen, this.#discs, session, pose, details && placesInFocus(session, pose, details));
    if (present) drawSelection(pen, session, pose, details);
    if (this.#scaleChange.in(camera.scale)) this.#showScale();
    this.#showTip(pose, heat);
  }

  #showScale() {
    const { camera, recording } = this.session;
    const pixelsInUnit = camera.scale / recording.agents.unit;
    const length = roundStep(LONGEST_SCALE_BAR / pixelsInUnit);
    this.#part('.scale').textContent = decimal(length, 6);
    this.#part('.scale').style.width = `${length * pixelsInUnit}px`;
  }

  /** @param {Pose} pose @param {HeatMap | undefined} heat */
  #showTip(pose, heat) {
    const {
      camera,
      recording: { agents },
    } = this.session;
    const tip = this.#part('.tip');
    tip.hidden = !this.#pointer;
    if (!this.#pointer) return;
    const { left, top } = this.#pointer;
    const point = camera.pointAt(left, top);
    const place = agentAt(this.session, pose, point);
    this.root.classList.toggle('over-agent', place >= 0);
    tip.replaceChildren(make('div', 'place', pointInWords(agents, point)));
    if (heat) {
      const value = decimal(
        heat.valueAt(point),
        Math.max(0, 3 - Math.floor(Math.log10(heat.layer.cap))),
      );
      tip.prepend(make('div', 'value', `${heat.layer.name}: `, make('b', '', value)));
    }
    if (place >= 0) {
      tip.prepend(
        make(
          'div',
          'agent',
          make('b', '', agentName(agents, agents.indices[place])),
          ` ${stateName(pose.frame.state[place])}`,
        ),
      );
    }
    tip.style.translate = [
      besidePointer(left, tip.offsetWidth, camera.width),
      besidePointer(top, tip.offsetHeight, camera.height),
    ].join(' ');
  }
}
