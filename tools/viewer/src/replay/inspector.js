// The panel that describes the selected agent.
import { COLOURS, COST_RAMP, groupColour } from '../map/colours.js';
import { Change, byId, find, make, swatch } from '../map/dom.js';
import { positionOf } from '../map/draw_agents.js';
import { valueAt } from '../map/heat.js';
import { counted, decimal } from '../map/numbers.js';
import { NO_REASON, REMOVED, reasonOf, stateOf } from '../map/states.js';
import { valueInWords } from '../map/view.js';
import { drawDial } from './dial.js';
import { velocityOf } from './draw_selection.js';
import { heatAt } from './scenery.js';
import {
  agentName,
  culpritOf,
  groupName,
  orderInWords,
  pointInWords,
  reasonInWords,
  timeHeld,
} from './words.js';
/** @import { Point } from '../map/camera.js' */
/** @import { Details, Pose, Sample } from './moment.js' */
/** @import { RecordedAgents } from './recording.js' */
/** @import { Moment, Session } from './session.js' */

const MOST_LISTED_SAMPLES = 64;
const MOST_LISTED_WATCHED = 24;

/**
 * @param {string} name @param {string | Node} value @param {string} [colour] Its colour on the map.
 */
function fact(name, value, colour) {
  if (!value) return [];
  return [
    make('dt', '', ...(colour ? [swatch(colour, 'swatch line')] : []), name),
    make('dd', '', value),
  ];
}

/**
 * A button that selects an agent.
 * @param {RecordedAgents} agents
 * @param {number} index In the scene.
 */
function agentButton(agents, index, note = '') {
  const button = make('button', 'chip', agentName(agents, index), make('small', '', note));
  button.dataset.place = String(agents.places.get(index));
  button.disabled = !agents.places.has(index);
  return button;
}

/** @param {Point | undefined} velocity */
function speedInWords(velocity) {
  return velocity ? Math.hypot(velocity.x, velocity.z).toFixed(1) : '';
}

/** @param {number} count @param {string} noun @param {unknown[]} kept */
function countInWords(count, noun, kept) {
  return counted(count, noun) + (kept.length < count ? ` (the first ${kept.length} are kept)` : '');
}

/** @param {RecordedAgents} agents @param {Details} details */
function pathFacts(agents, details) {
  const { pathStatus, corners, corridor, route, dodge } = details;
  const plan = [
    ...fact('Danger route', route.length > 0 ? counted(route.length, 'corner') : '', COLOURS.route),
    ...fact(
      'Dodge',
      dodge.length > 0 ? `${counted(dodge.length, 'step')} of 0.5 s` : '',
      COLOURS.dodge,
    ),
    ...fact('Danger plan', route.length + dodge.length > 0 ? '' : 'none'),
  ];
  const walls = fact('Walls', `${details.walls.length} near`, COLOURS.nearWall);
  if (pathStatus !== 'ready') return [...fact('Path', pathStatus), ...walls, ...plan];
  return [
    ...fact('Path', `${decimal(details.length, 1)} to go${details.partial ? ', partial' : ''}`),
    ...fact('Corners', countInWords(details.cornerCount, 'corner', corners), COLOURS.path),
    ...fact('Next corner', corners[0] ? pointInWords(agents, corners[0]) : ''),
    ...fact(
      'Corridor',
      countInWords(details.polygonCount, 'polygon', corridor),
      COLOURS.path + '66',
    ),
    ...walls,
    ...plan,
  ];
}

/** Nearest first, each with the gap between the bodies. @param {Session} session */
function neighbourButtons(
  { recording: { agents }, selected },
  /** @type {Pose} */ { x, z, frame },
  /** @type {Details} */ { neighbours },
) {
  const gaps = neighbours.map((index) => {
    const other = agents.places.get(index);
    if (other === undefined || frame.state[other] === REMOVED) return { index, gap: Infinity };
    const distance = Math.hypot(x[other] - x[selected], z[other] - z[selected]);
    return {
      index,
      gap: (distance - agents.radius[other] - agents.radius[selected]) * agents.unit,
    };
  });
  return gaps
    .sort((a, b) => a.gap - b.gap)
    .map(({ index, gap }) =>
      agentButton(
        agents,
        index,
        gap < Infinity ? ` \u00b7 ${gap.toFixed(2).replace('-0.00', '0.00')}` : '',
      ),
    );
}

/** @param {Sample} sample */
function sampleRow({ x, z, cost, wanted, current, side, impact, impactTime }) {
  const values = [x, z, cost, wanted, current, side, impact, impactTime];
  return make('tr', '', ...values.map((value) => make('td', '', value.toFixed(2))));
}

/** @param {Details} details @param {number} index In the scene. */
function samplesInWords({ watched, samples }, index) {
  if (!watched) return `Run with --watch ${index} to keep them.`;
  if (samples.length === 0) return 'None: it is not walking, or nobody is in its way.';
  const listed = samples.length > MOST_LISTED_SAMPLES ? `the ${MOST_LISTED_SAMPLES} ` : '';
  return `${counted(samples.length, 'sample')}, ${listed}cheapest first.`;
}

/** @param {Session} session @param {Pose} pose */
function causeFacts({ recording, selected }, pose) {
  const reason = pose.frame.reason[selected] ?? NO_REASON;
  if (reason === NO_REASON) return [];
  const { agent, name } = culpritOf(recording, pose.frame, selected);
  return [
    ...fact('Reason', reasonOf(reason).key),
    ...fact('Held by', agent >= 0 ? agentButton(recording.agents, agent) : name, COLOURS.culprit),
    ...fact('Held for', timeHeld(recording, pose, selected)),
  ];
}

/**
 * The chosen layer's value where the agent stands.
 * @param {Session} session @param {Moment} moment
 */
function layerFact({ recording, selected, layer, time }, { side, pose, floor, present }) {
  if (!present || !side.layers[layer]) return [];
  const heat = heatAt(recording, side.layers[layer], time);
  const value = valueAt(heat, floor, { ...positionOf(pose, selected), y: pose.y[selected] });
  return fact('Layer', `${heat.name}: ${valueInWords(heat, value)}`);
}

export class Inspector {
  #change = new Change();

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
    const { agents } = session.recording;
    byId('watched').append(
      ...agents.watched
        .slice(0, MOST_LISTED_WATCHED)
        .map((place) => agentButton(agents, agents.indices[place])),
    );
    byId('watched-part').hidden = agents.watched.length === 0;
    byId('cost-ramp').style.background = `linear-gradient(to right, ${COST_RAMP.join()})`;
  }

  /** @param {Moment[]} moments */
  paint(moments) {
    const { session } = this;
    const { selected, selectedSide, recording } = session;
    document.body.classList.toggle('inspecting', selected >= 0);
    const tick = Math.floor(session.time);
    if (
      !this.#change.in(selected, selectedSide, tick, session.layer, devicePixelRatio) ||
      selected < 0
    )
      return;
    const moment = moments[selectedSide];
    const { side, pose, present, details } = moment;
    const { agents } = recording;
    const state = stateOf(pose.state[selected]);
    const subject = { recording, side, frame: pose.frame, place: selected, details };
    byId('agent-name').textContent = agentName(agents, agents.indices[selected]);
    byId('agent-side').textContent = recording.sides.length > 1 ? side.name : '';
    byId('agent-state').replaceChildren(swatch(state.colour), state.name);
    byId('reason').textContent = reasonInWords(subject);
    byId('facts').replaceChildren(
      ...causeFacts(session, pose),
      ...fact('Index', agents.names[selected] && String(agents.indices[selected])),
      ...fact(
        'Group',
        groupName(agents, agents.group[selected]),
        groupColour(agents.group[selected]),
      ),
      ...fact('Order', present ? orderInWords(subject) : ''),
      ...fact(
        'Position',
        present ? pointInWords(agents, positionOf(pose, selected), pose.frame.y[selected]) : '',
      ),
      ...layerFact(session, moment),
      ...fact('Radius', decimal(agents.radius[selected] * agents.unit, 3)),
      ...fact(
        'Overlap',
        pose.frame.overlaps[selected] ? 'over a tenth of two radii' : '',
        COLOURS.overlap,
      ),
      ...fact('As of', pose.tick < tick ? `tick ${pose.tick}, but for its position` : ''),
    );
    byId('motion-part').hidden = !present;
    byId('details-part').hidden = !details;
    byId('no-details').hidden = !present || !side.hasCrowd || tick > side.firstTick;
    if (present) this.#showMotion(moment);
    if (details) this.#showDetails(pose, details, tick);
  }

  /** @param {Moment} moment */
  #showMotion({ pose, details }) {
    const maxSpeed = this.session.recording.agents.maxSpeed[this.session.selected];
    const velocity = velocityOf(this.session, pose);
    byId('speeds').replaceChildren(
      ...fact('Actual', speedInWords(velocity), COLOURS.velocity),
      ...fact('Wanted', speedInWords(details?.wanted), COLOURS.wanted),
      ...fact('Chosen', speedInWords(details?.chosen), COLOURS.chosen),
      ...fact('Top', maxSpeed.toFixed(1), COLOURS.grid),
    );
    drawDial(find('#dial', HTMLCanvasElement), maxSpeed, velocity, details);
  }

  /** @param {Pose} pose @param {Details} details @param {number} tick */
  #showDetails(pose, details, tick) {
    const {
      recording: { agents },
      selected,
    } = this.session;
    const age = find('#details-age', HTMLButtonElement);
    age.hidden = details.tick === tick;
    age.textContent = `as of tick ${details.tick}`;
    age.onclick = () => this.session.seek(details.tick);
    byId('path-facts').replaceChildren(...pathFacts(agents, details));
    byId('neighbours-title').replaceChildren(
      swatch(COLOURS.neighbour, 'swatch line'),
      counted(details.neighbours.length, 'neighbour'),
      details.neighbours.length > 0 ? ', with the gap to each' : '',
    );
    byId('neighbours').replaceChildren(...neighbourButtons(this.session, pose, details));
    byId('samples-note').textContent = samplesInWords(details, agents.indices[selected]);
    byId('samples-part').hidden = details.samples.length === 0;
    const cheapest = [...details.samples].sort((a, b) => a.cost - b.cost);
    byId('samples').replaceChildren(...cheapest.slice(0, MOST_LISTED_SAMPLES).map(sampleRow));
  }
}
