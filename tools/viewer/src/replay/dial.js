// The selected agent's velocities and scored samples, drawn around it as on the map.
import { Camera } from '../map/camera.js';
import { COLOURS, COST_RAMP, rampColour } from '../map/colours.js';
import { freshContext } from '../map/dom.js';
import { drawVelocities } from './draw_selection.js';
import { Pen } from '../map/pen.js';
/** @import { Details } from './moment.js' */
/** @import { Point } from '../map/camera.js' */

const DIAL_MARGIN = 8;
const STILL = { x: 0, z: 0 };

/**
 * The outer ring is the agent's top speed.
 * @param {HTMLCanvasElement} canvas @param {number} maxSpeed @param {Point} velocity
 * @param {Details | null} details
 */
export function drawDial(canvas, maxSpeed, velocity, details) {
  const size = canvas.clientWidth;
  const radius = Math.max(size / 2 - DIAL_MARGIN, 1);
  const reach = Math.max(maxSpeed, Math.hypot(velocity.x, velocity.z)) || 1;
  const camera = new Camera({ left: -reach, top: -reach, right: reach, bottom: reach }, Infinity);
  camera.resize(size, size);
  camera.scale = radius / reach;
  const pen = new Pen(freshContext(canvas), camera);
  pen.circle(STILL, maxSpeed * camera.scale).circle(STILL, (maxSpeed * camera.scale) / 2);
  pen
    .line([
      { x: -reach, z: 0 },
      { x: reach, z: 0 },
    ])
    .line([
      { x: 0, z: -reach },
      { x: 0, z: reach },
    ]);
  pen.stroke(COLOURS.grid, 1);
  if (details) {
    const costs = details.samples.map(({ cost }) => cost);
    const [cheapest, dearest] = [Math.min(...costs), Math.max(...costs)];
    for (const sample of details.samples) {
      const share = (sample.cost - cheapest) / (dearest - cheapest || 1);
      pen.circle(sample, 4).fill(rampColour(COST_RAMP, share), COLOURS.background);
    }
  }
  drawVelocities(pen, STILL, 1, velocity, details);
}
