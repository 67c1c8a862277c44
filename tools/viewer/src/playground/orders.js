// Orders, as plain data in the words of a scene file. So what is played is also what is saved.
/** @import { AgentId, Crowd, Vec3 } from 'throng' */

/** @typedef {[number, number, number]} Triple */
/**
 * @typedef {{ chase: string, reach: number } | { wander: Triple, range: number }
 *   | { patrol: Triple[] } | { goal: Triple } | { group_goal: Triple }
 *   | { flees: string, safe_distance: number } | null} Order
 */

export const PLAYER = 'player';
export const FIRE = 'fire';
/** With the default of 1, a pressed crowd cuts through the fire's rim. */
export const CAUTION = 5;

/** With the digits that a float has. @param {Vec3} point @returns {Triple} */
export function triple({ x, y, z }) {
  const short = (/** @type {number} */ value) => Number(value.toPrecision(7));
  return [short(x), short(y), short(z)];
}

/** @param {Crowd} crowd @param {AgentId} player @param {AgentId[]} agents @param {Order} order */
export function give(crowd, player, agents, order) {
  if (order && 'group_goal' in order) {
    crowd.moveGroup(agents, order.group_goal);
    return;
  }
  for (const agent of agents) {
    if (!order) crowd.stop(agent);
    else if ('chase' in order) crowd.chase(agent, player, { reach: order.reach });
    else if ('wander' in order) crowd.wander(agent, order.wander, { range: order.range });
    else if ('patrol' in order) crowd.patrol(agent, order.patrol);
    else if ('goal' in order) crowd.moveTo(agent, order.goal);
    else {
      const layer = crowd.influence().findLayer(order.flees);
      crowd.flee(agent, layer, { safeDistance: order.safe_distance });
    }
  }
}

/** @template T @param {T[]} items @param {(item: T) => Order} orderOf */
export function byOrder(items, orderOf) {
  /** @type {Map<Order, T[]>} */
  const lists = new Map();
  for (const item of items) {
    if (!lists.get(orderOf(item))?.push(item)) lists.set(orderOf(item), [item]);
  }
  return lists;
}
