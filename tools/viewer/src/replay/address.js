// Keeps the time and the selected agent in the page's address, so that a link leads back to them.
/** @import { Session } from './session.js' */

/** Browsers refuse a page that changes its address several times a second. */
const PAUSE_MILLISECONDS = 400;

/** @param {Session} session */
function readAddress(session) {
  const values = new URLSearchParams(location.hash.slice(1));
  const [tick, agent, side] = ['tick', 'agent', 'side'].map((key) =>
    parseInt(values.get(key) ?? ''),
  );
  const { agents, sides } = session.recording;
  session.seek(Number.isNaN(tick) ? 0 : tick);
  session.select(agents.places.get(agent) ?? -1, sides[side] ? side : 0);
}

/** @param {Session} session */
function addressOf({ recording, time, selected, selectedSide }) {
  const agent = selected >= 0 ? `&agent=${recording.agents.indices[selected]}` : '';
  return `#tick=${Math.floor(time)}${agent}${selectedSide > 0 ? `&side=${selectedSide}` : ''}`;
}

/** Returns what keeps the address in step with the session. @param {Session} session */
export function connectAddress(session) {
  readAddress(session);
  let written = addressOf(session);
  let waits = false;
  addEventListener('hashchange', () => readAddress(session));
  return function writeAddress() {
    if (waits || written === addressOf(session)) return;
    written = addressOf(session);
    history.replaceState(null, '', written);
    waits = true;
    setTimeout(() => {
      waits = false;
      writeAddress();
    }, PAUSE_MILLISECONDS);
  };
}
