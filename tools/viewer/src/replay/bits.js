// Reads what io/src/replay/bits.hpp writes.

export class BitReader {
  /** @param {Uint8Array} bytes */
  constructor(bytes) {
    this.bytes = bytes;
    /** In bits. */
    this.position = 0;
  }

  /** The next 32 bits, of which at least the first 25 are real. Past the end they are 0. */
  peek() {
    const { bytes, position } = this;
    const at = position >>> 3;
    const word = (bytes[at] << 24) | (bytes[at + 1] << 16) | (bytes[at + 2] << 8) | bytes[at + 3];
    return word << (position & 7);
  }

  /** @param {number} count @returns {number} */
  bits(count) {
    if (count > 24) return this.bits(count - 24) * 2 ** 24 + this.bits(24);
    if (count === 0) return 0;
    const value = this.peek() >>> (32 - count);
    this.position += count;
    return value;
  }

  flag() {
    return this.bits(1) === 1;
  }

  /** An exponential Golomb code. */
  number(order = 0) {
    let zeros = Math.clz32(this.peek());
    if (zeros <= 24) {
      this.position += zeros;
    } else {
      for (zeros = 0; this.peek() >= 0; zeros++) this.skip(1);
    }
    return this.bits(zeros + 1 + order) - ((1 << order) >>> 0);
  }

  /** @param {number} count */
  skip(count) {
    this.position += count;
    if (this.position > 8 * this.bytes.length) throw new Error('The recording is cut short.');
  }

  real() {
    const view = new DataView(new ArrayBuffer(8));
    view.setUint32(0, this.bits(32));
    view.setUint32(4, this.bits(32));
    return view.getFloat64(0);
  }

  blob() {
    const length = this.number();
    const first = Math.ceil(this.position / 8);
    this.position = 8 * first;
    this.skip(8 * length);
    return this.bytes.subarray(first, first + length);
  }

  text() {
    return utf8.decode(this.blob());
  }

  /**
   * A count, and that many items.
   * @template T @param {() => T} readItem
   */
  list(readItem) {
    const items = [];
    for (let count = this.number(); count > 0; count--) items.push(readItem());
    return items;
  }
}

const utf8 = new TextDecoder();
