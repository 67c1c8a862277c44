// Every colour that a canvas uses. style.css has those of the page around them.

export const COLOURS = {
  background: '#12151c',
  lowFloor: '#282e3a',
  highFloor: '#485163',
  otherFloor: '#1c212b',
  edge: '#ffffff14',
  wall: '#8490a6',
  link: '#f0dc82',
  closedDoor: '#a03c42',
  openDoor: '#6edc8c',
  obstacle: '#7a6448',
  rim: '#ceb896',
  overlap: '#ff3344',
  culprit: '#ff5ce1',
  label: '#12151cd9',
  text: '#b0bacc',
  grid: '#2a303d',
  selected: '#ffffff',
  corridor: '#48beff1c',
  path: '#8fd6ff',
  neighbour: '#d9b8ff',
  nearWall: '#ffd9a8',
  velocity: '#ffffff',
  wanted: '#6edc8c',
  chosen: '#ff8ad8',
  route: '#5ff2dc',
  dodge: '#fff078',
};

export const UNGROUPED_COLOUR = '#d5dae4';
export const GROUP_COLOURS = [
  '#ff9f43',
  '#48beff',
  '#6edc8c',
  '#ff8fb8',
  '#fadc5a',
  '#aa8cff',
  '#46dcd2',
  '#c9a27e',
];
export const SIDE_COLOURS = ['#48beff', '#ff9f43', '#6edc8c', '#aa8cff'];

export const SPEED_RAMP = ['#7a5cd6', '#3f9be0', '#4fd69c', '#f5e85a'];
export const COST_RAMP = ['#6edc8c', '#fadc5a', '#ff6b6b'];
export const REPELLING_RAMP = ['#682c4e', '#be343c', '#f08038'];
export const ATTRACTING_RAMP = ['#224a70', '#1e7aa0', '#46beb4'];

/** @param {number} group -1 for none. */
export function groupColour(group) {
  return group < 0 ? UNGROUPED_COLOUR : GROUP_COLOURS[group % GROUP_COLOURS.length];
}

/** Red, green and blue at a share of its length. @param {string[]} ramp @param {number} share */
export function rampBytes(ramp, share) {
  const along = share * (ramp.length - 1);
  const first = Math.min(Math.floor(along), ramp.length - 2);
  return [1, 3, 5].map((at) => {
    const [from, to] = [first, first + 1].map((i) => parseInt(ramp[i].slice(at, at + 2), 16));
    return Math.round(from + (to - from) * (along - first));
  });
}

/** @param {string[]} ramp @param {number} share */
export function rampColour(ramp, share) {
  const digits = rampBytes(ramp, share).map((byte) => byte.toString(16).padStart(2, '0'));
  return `#${digits.join('')}`;
}
