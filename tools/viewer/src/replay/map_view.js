// One side's map, and what the pointer is on.
import { barrierAt, drawBarriers, labelBarriers } from '../map/barriers.js';
import { COLOURS, SIDE_COLOURS } from '../map/colours.js';
import { byId, make, swatch } from '../map/dom.js';
import {
  agentAt,
  bodyPixels,
  drawAgents,
  findInSight,
  markCulprit,
  positionOf,
} from '../map/draw_agents.js';
import { followGestures } from '../map/gestures.js';
import { valueAt } from '../map/heat.js';
import { NO_REASON, REMOVED, stateOf } from '../map/states.js';
import { View, tipLine, valueInWords } from '../map/view.js';
import { drawCorridor, drawSelection } from './draw_selection.js';
import { looksOf } from './looks.js';
import { heatAt } from './scenery.js';
import { agentName, causeInBrief, culpritOf, pointInWords } from './words.js';
/** @import { Point } from '../map/camera.js' */
/** @import { Sight } from '../map/draw_agents.js' */
/** @import { Heat } from '../map/heat.js' */
/** @import { Pen } from '../map/pen.js' */
/** @import { Pose } from './moment.js' */
/** @import { Moment, Session } from './session.js' */

/** @param {Pen} pen @param {Pose} pose @param {Sight} sight */
function markOverlaps(pen, pose, { covered, open }) {
  for (const place of [...covered, ...open].filter((one) => pose.frame.overlaps[one])) {
    const pixels = bodyPixels(pose, pen.camera, place);
    pen.circle(positionOf(pose, place), pixels + 0.5).stroke(COLOURS.overlap, Math.min(pixels, 2));
  }
}

export class MapView {
  /** @param {Session} session @param {number} index Of the side. */
  constructor(session, index) {
    const { recording, camera } = session;
    this.session = session;
    this.view = new View(session, session.sceneries[index].floor, recording.agents.unit);
    const { root } = this.view;
    byId('views').append(root);
    const line = swatch(SIDE_COLOURS[index], 'swatch line');
    if (recording.sides.length > 1)
      root.append(make('div', 'side-name', line, recording.sides[index].name));

    followGestures(root, camera, {
      changed: () => session.redraw(),
      panned: () => (session.follows = false),
      hover: (pixel) => (this.view.pointer = pixel),
      click: ({ left, top }) => {
        const moment = session.look(index);
        session.select(
          agentAt(moment.pose, camera, this.#sight(moment), camera.pointAt(left, top)),
          index,
        );
      },
    });
    new ResizeObserver(() => {
      if (index === 0) camera.resize(root.clientWidth, root.clientHeight);
      session.redraw();
    }).observe(root);
  }

  /** @param {Moment} moment */
  #sight({ pose, floor }) {
    const { camera, storey, selected } = this.session;
    return findInSight(pose, camera, floor, storey, selected);
  }

  /** @param {Moment} moment */
  paint(moment) {
    const { session, view } = this;
    const { recording, storey } = session;
    const { side, pose, present, details, floor, barriers } = moment;
    const layer = side.layers[session.layer];
    const heat = layer && heatAt(recording, layer, session.time);
    const sight = this.#sight(moment);
    const pen = view.startPicture(heat);
    if (details) drawCorridor(pen, details, floor.shapes);
    drawBarriers(pen, barriers, storey);
    drawAgents(pen, view.discs, pose, looksOf(session, moment), sight);
    if (session.marksOverlaps) markOverlaps(pen, pose, sight);
    if (present) drawSelection(pen, session, pose, details);

    const culprit = culpritOf(recording, pose.frame, session.selected);
    const place = recording.agents.places.get(culprit.agent);
    if (place !== undefined && pose.state[place] !== REMOVED) markCulprit(pen, pose, place);
    const blamed = barriers.find(
      ({ kind, name }) => name && name === culprit.name && kind.endsWith(culprit.kind),
    );
    labelBarriers(pen, barriers, storey, blamed);
    view.showTip((point) => this.#describe(point, moment, sight, heat));
  }

  /** @param {Point} point @param {Moment} moment @param {Sight} sight @param {Heat} [heat] */
  #describe(point, { pose, floor, barriers }, sight, heat) {
    const { camera, recording, storey } = this.session;
    const { agents } = recording;
    const place = agentAt(pose, camera, sight, point);
    this.view.root.classList.toggle('over-agent', place >= 0);
    const lines = [];
    if (place >= 0) {
      lines.push(
        tipLine('agent', agentName(agents, agents.indices[place]), stateOf(pose.state[place]).name),
      );
      if (pose.frame.reason[place] > NO_REASON)
        lines.push(make('div', 'cause', causeInBrief(recording, pose.frame, place)));
    }
    const barrier = barrierAt(barriers, point, storey);
    if (barrier) lines.push(tipLine('barrier', barrier.name, barrier.kind));
    if (heat) {
      const at =
        place >= 0
          ? { ...positionOf(pose, place), y: pose.y[place] }
          : { ...point, y: floor.topAt(point, storey)?.y };
      const value = at.y === undefined ? 0 : valueAt(heat, floor, { ...at, y: at.y });
      lines.push(make('div', 'value', `${heat.name}: `, make('b', '', valueInWords(heat, value))));
    }
    return [...lines, make('div', 'place', pointInWords(agents, point))];
  }
}
