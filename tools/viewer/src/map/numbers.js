// Puts numbers into words.

const WITH_COMMAS = new Intl.NumberFormat('en', { maximumFractionDigits: 4 });

/** @param {number} value @param {number} decimals */
export function decimal(value, decimals = 2) {
  return String(Number(value.toFixed(decimals)));
}

/** @param {number} count */
export function thousands(count) {
  return WITH_COMMAS.format(count);
}

/** @param {number} count @param {string} noun */
export function counted(count, noun) {
  return `${thousands(count)} ${noun}${count === 1 ? '' : 's'}`;
}
