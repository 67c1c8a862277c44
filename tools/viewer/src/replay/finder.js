// The search field, and the list of the agents that are stuck or that a filter admits.
import { Change, byId, find, make, swatch } from '../map/dom.js';
import { thousands } from '../map/numbers.js';
import { NO_REASON, REMOVED, reasonOf } from '../map/states.js';
import { kindFilter, namedAgent, searchFilter } from './filter.js';
import { agentName, culpritOf, timeHeld } from './words.js';
/** @import { Filter } from './filter.js' */
/** @import { Pose } from './moment.js' */
/** @import { Session } from './session.js' */

/** They are shared among the reasons. The key for the next agent goes through all. */
const MOST_ROWS = 36;
/** While it plays, the list is renewed no more often than this, so that it can be read. */
const RENEWAL_MILLISECONDS = 250;

/**
 * Places by reason, each list and the lists themselves with the longest held first.
 * @param {Pose} pose @param {Filter | null} filter Without one, all that have a reason.
 */
function findByReason({ frame }, filter) {
  /** @type {Map<number, number[]>} */
  const lists = new Map();
  frame.state.forEach((state, place) => {
    const reason = frame.reason[place] ?? NO_REASON;
    if (state === REMOVED || !(filter ? filter.admits(frame, place) : reason !== NO_REASON)) return;
    if (!lists.get(reason)?.push(place)) lists.set(reason, [place]);
  });
  const since = (/** @type {number} */ place) =>
    frame.reason[place] > NO_REASON ? frame.heldSince[place] : Number.MAX_SAFE_INTEGER;
  return [...lists]
    .map(([reason, places]) => ({ reason, places: places.sort((a, b) => since(a) - since(b)) }))
    .sort((a, b) => since(a.places[0]) - since(b.places[0]));
}

export class Finder {
  #choiceChange = new Change();
  #timeChange = new Change();
  #field = find('#search', HTMLInputElement);
  #renewed = 0;

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
    this.#field.addEventListener('input', () => {
      this.#field.setCustomValidity('');
      session.filter = searchFilter(session.recording, this.#field.value);
      session.redraw();
    });
    this.#field.addEventListener('keydown', ({ key }) => {
      if (key === 'Escape') this.#field.blur();
      if (key === 'Enter' && session.filter) this.#goToFound();
    });
  }

  /** Turns the filter of a kind on, or off if it is on. @param {string} id */
  toggle(id) {
    const wasOn = this.session.filter?.id === id;
    this.clear();
    if (!wasOn) this.session.filter = kindFilter(this.session.recording, id);
  }

  clear() {
    this.#field.value = '';
    this.#field.setCustomValidity('');
    this.session.filter = null;
    this.session.redraw();
  }

  /**
   * Shows the next or the last agent of the list. False if it is empty.
   * @param {1 | -1} direction
   */
  step(direction) {
    const { session } = this;
    const places = findByReason(session.pose(), session.filter).flatMap((list) => list.places);
    const at = places.indexOf(session.selected);
    const next = places.at(at < 0 ? Math.min(direction, 0) : (at + direction) % places.length);
    if (next !== undefined) session.show(next);
    return next !== undefined;
  }

  #goToFound() {
    const { recording } = this.session;
    const index = namedAgent(recording, this.#field.value);
    const place = recording.agents.places.get(index ?? -1);
    if (place !== undefined) {
      this.clear();
      this.session.show(place);
    } else if (!this.step(1)) {
      this.#field.setCustomValidity(
        index !== undefined && index < recording.agents.total
          ? `Agent ${index} was thinned out. Run with --watch ${index} to keep it.`
          : 'No agent fits this, at this time.',
      );
      this.#field.reportValidity();
      return;
    }
    this.#field.blur();
  }

  /** @param {Pose} pose Of the selected side. */
  paint(pose) {
    const { filter, selected, selectedSide, playing, recording } = this.session;
    const isDue = !playing || performance.now() - this.#renewed > RENEWAL_MILLISECONDS;
    const isLater = isDue && this.#timeChange.in(pose.tick);
    const isOtherChoice = this.#choiceChange.in(filter, selected, selectedSide);
    if (!isOtherChoice && !isLater) return;
    this.#renewed = performance.now();
    const lists = findByReason(pose, filter);
    const places = lists.flatMap((list) => list.places);
    const rank = places.indexOf(selected) + 1;
    const side = recording.sides[selectedSide];
    byId('found-title').textContent =
      (filter?.name ?? 'Stuck or waiting') +
      (recording.sides.length > 1 ? `, in ${side.name}` : '');
    byId('found-count').textContent =
      filter || side.hasCrowd
        ? (rank ? `${thousands(rank)} of ` : '') + thousands(places.length)
        : 'not told';
    byId('clear-filter').hidden = !filter;
    for (const id of ['previous', 'next'])
      find(`#${id}`, HTMLButtonElement).disabled = places.length === 0;
    const rows = Math.ceil(MOST_ROWS / lists.length);
    byId('found').replaceChildren(...lists.flatMap((list) => this.#rows(pose, list, rows)));
    const row = byId('found').querySelector('[aria-pressed=true]');
    if (isOtherChoice && row instanceof HTMLElement)
      byId('found').scrollTop = row.offsetTop - 2 * row.offsetHeight;
  }

  /** @param {Pose} pose @param {{ reason: number, places: number[] }} list @param {number} most */
  #rows(pose, { reason, places }, most) {
    const { recording, selected } = this.session;
    const { name, colour } = reasonOf(reason);
    const heading = make(
      'button',
      'reason',
      swatch(colour),
      make('b', 'name', name),
      thousands(places.length),
    );
    heading.dataset.filter = `reason ${reason}`;
    const rows = places.slice(0, most).map((place) => {
      const row = make(
        'button',
        'agent',
        make('span', 'name', agentName(recording.agents, recording.agents.indices[place])),
        make('small', 'name', culpritOf(recording, pose.frame, place).name),
        make('small', 'time', reason === NO_REASON ? '' : timeHeld(recording, pose, place)),
      );
      row.dataset.place = String(place);
      row.setAttribute('aria-pressed', String(place === selected));
      return row;
    });
    const more = places.length - rows.length;
    return [
      heading,
      ...rows,
      ...(more > 0 ? [make('small', 'more', `and ${thousands(more)} more`)] : []),
    ];
  }
}
