// A town of square blocks, each with one house. Lengths are in metres.

/** @typedef {{ left: number, top: number, right: number, bottom: number }} Rectangle */

const blockSize = 20;
const smallestHouse = 6;
const largestHouse = 12;
/** Between a house and the edge of its block. */
const narrowestVerge = 2;

/**
 * `vertices` are the triangles of the streets, which keep `margin` from the houses.
 * @param {number} columns
 * @param {number} rows
 * @param {number} margin
 */
export function makeTown(columns, rows, margin) {
  let seed = 1;
  /** The generator of Park and Miller. @type {(low: number, high: number) => number} */
  const between = (low, high) => low + ((seed = (seed * 48271) % 0x7fffffff) % (high - low + 1));

  /** @type {number[]} */
  const vertices = [];
  /** @param {Rectangle} area */
  const pave = ({ left, top, right, bottom }) => {
    vertices.push(left, 0, top, left, 0, bottom, right, 0, bottom);
    vertices.push(left, 0, top, right, 0, bottom, right, 0, top);
  };

  /** @type {Rectangle[]} */
  const houses = [];
  const [width, depth] = [columns * blockSize, rows * blockSize];
  for (let top = 0; top < depth; top += blockSize) {
    for (let left = 0; left < width; left += blockSize) {
      const across = between(smallestHouse, largestHouse);
      const along = between(smallestHouse, largestHouse);
      const x = left + between(narrowestVerge, blockSize - narrowestVerge - across);
      const z = top + between(narrowestVerge, blockSize - narrowestVerge - along);
      houses.push({ left: x, top: z, right: x + across, bottom: z + along });

      const block = { left, top, right: left + blockSize, bottom: top + blockSize };
      const beside = { ...block, top: z - margin, bottom: z + along + margin };
      pave({ ...block, bottom: beside.top });
      pave({ ...block, top: beside.bottom });
      pave({ ...beside, right: x - margin });
      pave({ ...beside, left: x + across + margin });
    }
  }
  return { width, depth, houses, vertices };
}
