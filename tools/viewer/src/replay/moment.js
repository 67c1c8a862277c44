// One side at one time: where its agents are, what one of them sees, and the run's figures.
import { REMOVED } from '../map/states.js';
/** @import { Point } from '../map/camera.js' */
/** @import { MotionFrame, Recording, Side } from './recording.js' */

/** @typedef {ReturnType<typeof poseAt>} Pose */
/** @typedef {NonNullable<ReturnType<typeof detailsAt>>} Details */
/** @typedef {ReturnType<typeof readFigures>[number]} Figures */
/** @typedef {Details['samples'][number]} Sample */

/** A move that is this many times faster than the agent's top speed is shown as a jump. */
const JUMP_SPEEDS = 3;
const THOUSANDTHS = 1000;
const PARTS_IN_MILLISECOND = 10000;

/**
 * Between two kept ticks, positions lie on the line between them and the rest is as at the first.
 * @param {Recording} recording @param {Side} side @param {number} time In ticks.
 */
export function poseAt({ agents, tickRate }, { motion }, time) {
  const index = Math.max(motion.indexAt(time), motion.ticks.length > 0 ? 0 : -1);
  const tick = motion.ticks[index];
  const frame = motion.frame(index);
  const x = Float64Array.from(frame.x);
  const z = Float64Array.from(frame.z);
  if (time > tick && index + 1 < motion.ticks.length) {
    const next = motion.frame(index + 1);
    const gap = motion.ticks[index + 1] - tick;
    const share = (time - tick) / gap;
    const reach = (JUMP_SPEEDS * gap) / tickRate / agents.unit;
    for (let i = 0; i < x.length; i++) {
      const dx = next.x[i] - x[i];
      const dz = next.z[i] - z[i];
      const limit = agents.maxSpeed[i] * reach + agents.radius[i];
      if (next.state[i] === REMOVED || dx * dx + dz * dz > limit * limit) continue;
      x[i] += dx * share;
      z[i] += dz * share;
    }
  }
  return { tick, frame, x, y: frame.y, z, radius: agents.radius, state: frame.state };
}

/** @param {Recording} recording @param {MotionFrame} frame @param {number} place */
export function speedOf({ agents }, frame, place) {
  return Math.hypot(frame.velocityX[place], frame.velocityZ[place]) * agents.speedUnit;
}

/**
 * A list that was laid out from its end, of which the channel holds the first values.
 * @param {Int32Array} channel @param {number} fullLength
 */
function fromEnd(channel, fullLength) {
  return Array.from(channel, (_, i) => channel[(fullLength - 1 - i) % channel.length]);
}

/** @param {Int32Array} channel @param {number} width */
export function chunks(channel, width) {
  return Array.from({ length: channel.length / width }, (_, i) =>
    Array.from(channel.subarray(i * width, (i + 1) * width)),
  );
}

/** @param {Int32Array} channel @returns {Point[]} */
function pointsIn(channel) {
  return chunks(channel, 2).map(([x, z]) => ({ x, z }));
}

/** @param {number[]} values @param {number} unit */
function toSample([x, z, ...scores], unit) {
  const [impactTime, cost, wanted, current, side, impact] = scores.map((n) => n / THOUSANDTHS);
  return { x: x * unit, z: z * unit, impactTime, cost, wanted, current, side, impact };
}

/**
 * What an agent saw at the last tick at which that was kept. Velocities and the path's length are
 * in the scene's unit.
 * @param {Recording} recording @param {Side} side @param {number} place @param {number} time
 */
export function detailsAt({ agents }, side, place, time) {
  const latest = (/** @type {Side['details']} */ track) => track.ticks[track.indexAt(time)] ?? -1;
  const watched = agents.watched.includes(place) && latest(side.watched) >= 0;
  const track = watched ? side.watched : side.details;
  const frame = track.frame(track.indexAt(time), watched ? agents.watched.indexOf(place) : place);
  if (frame.pathFacts.length === 0) return null;
  const [status, partial, cornerCount, polygonCount] = frame.pathFacts;
  const [xs, zs, links] = [frame.cornerX, frame.cornerZ, frame.cornerIsLink].map((channel) =>
    fromEnd(channel, cornerCount),
  );
  const [wanted, chosen] = pointsIn(frame.velocities).map(({ x, z }) => ({
    x: x * agents.speedUnit,
    z: z * agents.speedUnit,
  }));
  return {
    tick: latest(track),
    watched,
    cornerCount,
    polygonCount,
    wanted,
    chosen,
    pathStatus: ['none', 'planning', 'ready'][status],
    partial: partial === 1,
    length: frame.pathLength[0] * agents.speedUnit,
    corners: xs.map((x, i) => ({ x, z: zs[i], isLink: links[i] === 1 })),
    corridor: fromEnd(frame.corridor, polygonCount),
    neighbours: Array.from(frame.neighbours),
    walls: chunks(frame.walls, 4),
    route: pointsIn(frame.route),
    dodge: pointsIn(frame.dodge),
    samples: chunks(frame.samples, 8).map((values) => toSample(values, agents.unit)),
  };
}

/** @param {Side} side */
export function readFigures({ plots }) {
  return Array.from(plots.ticks, (tick, index) => {
    const { counts, step } = plots.frame(index);
    const [present, travellers, arrived, overlapping] = counts;
    return {
      tick,
      travellers,
      arrived,
      overlapPercent: (100 * overlapping) / Math.max(present, 1),
      milliseconds: step[0] / PARTS_IN_MILLISECOND,
    };
  });
}
