// Moves lists in and out of the module's memory.
import { allocate, check, reserve } from './call.js';
import { refuse, refuseValue, tagOf } from './error.js';
import { ok, shortBuffer } from './generated/results.js';
import { bytes, readWord, wasm } from './memory.js';
import { type Codec, type Packed, type TypedArray, float, vec3 } from './values.js';

export interface List {
  at: number;
  count: number;
}

export function isPacked(codec: Codec<unknown>): codec is Packed<unknown, TypedArray> {
  return 'List' in codec;
}

function bytesOf(items: ArrayBufferView): Uint8Array {
  // A buffer that has been handed to a worker is empty, and can have no new view.
  if (items.byteLength === 0) return new Uint8Array();
  return new Uint8Array(items.buffer, items.byteOffset, items.byteLength);
}

export function asList(value: unknown, name: string): ArrayLike<unknown> {
  const length = typeof value === 'object' ? (value as ArrayLike<unknown> | null)?.length : -1;
  const isList = Number.isSafeInteger(length) && (length as number) >= 0;
  return isList ? (value as ArrayLike<unknown>) : refuseValue(name, 'an array', value);
}

export function write(codec: Codec<unknown>, list: List, items: ArrayLike<unknown>, name: string) {
  if (isPacked(codec) && tagOf(items) === codec.List.name) {
    bytes.set(bytesOf(items as TypedArray), list.at);
    return;
  }
  for (let index = 0; index < list.count; index++) {
    codec.write(list.at + index * codec.size, items[index], `${name}[${index}]`);
  }
}

/** Copies a list for the current call. It is counted in groups of `group` items. */
export function put(codec: Codec<unknown>, value: unknown, name: string, group = 1): List {
  const items = asList(value, name);
  if (codec === vec3 && typeof items[0] === 'number') return put(float, items, name, 3 * group);
  const count = items.length;
  if (count % group !== 0) refuse(`${name} has ${count} items, but needs a multiple of ${group}`);
  const at = reserve(count * codec.size);
  write(codec, { at, count }, items, name);
  return { at, count: count / group };
}

/** The same for a list that has one item for each of another. */
export function putBeside(other: List, codec: Codec<unknown>, value: unknown, name: string) {
  const { at, count } = put(codec, value, name);
  return count === other.count ? at : refuse(`${name} has ${count} items, not ${other.count}`);
}

export function asBytes(value: unknown): Uint8Array | undefined {
  if (ArrayBuffer.isView(value)) return bytesOf(value);
  return tagOf(value).endsWith('ArrayBuffer') ? new Uint8Array(value as ArrayBuffer) : undefined;
}

export function putBytes(value: unknown, name: string): List {
  const given = asBytes(value) ?? refuseValue(name, 'a Uint8Array or an ArrayBuffer', value);
  const at = reserve(given.length);
  bytes.set(given, at);
  return { at, count: given.length };
}

// A call works out its answer anew each time. So all share one buffer, which is seldom short.
const answers = { at: 0, size: 0 };
const leastAnswerSize = 65536;
const roomToGrow = 1.25;

function makeRoom(size: number): void {
  const at = allocate(size);
  wasm.free(answers.at);
  answers.at = at;
  answers.size = size;
}

type Fill = (at: number, capacity: number, count: number) => number;

/** The answer lasts until the next is asked for. */
export function ask(size: number, fill: Fill): List {
  const count = reserve(8);
  if (answers.size === 0) makeRoom(leastAnswerSize);
  for (;;) {
    const result = fill(answers.at, Math.floor(answers.size / size), count);
    check(result === shortBuffer ? ok : result);
    if (result === ok) return { at: answers.at, count: readWord(count) };
    makeRoom(Math.ceil(readWord(count) * size * roomToGrow));
  }
}

const firstCapacity = 256;

/** The room grows while the call fills it, since `most` may be huge. */
export function askForMost(size: number, most: number, fill: Fill): List {
  const count = reserve(4);
  for (let room = firstCapacity; ; room *= 4) {
    const capacity = Math.min(room, most);
    const at = reserve(capacity * size);
    check(fill(at, capacity, count));
    if (readWord(count) < capacity || capacity === most) return { at, count: readWord(count) };
  }
}

export function readObjects<T>(codec: Codec<T>, { at, count }: List): T[] {
  const items = [];
  for (let index = 0; index < count; index++) items.push(codec.read(at + index * codec.size));
  return items;
}

function lengthOf(codec: Packed<unknown, TypedArray>, count: number): number {
  return (count * codec.size) / codec.List.BYTES_PER_ELEMENT;
}

/** Refuses an array of the user's that cannot take so many items. */
export function checkRoom(
  codec: Packed<unknown, TypedArray>,
  count: number,
  into: TypedArray,
  name: string,
): void {
  const length = lengthOf(codec, count);
  if (tagOf(into) !== codec.List.name || into.length < length) {
    refuseValue(name, `a ${codec.List.name} of at least ${length} items`, into);
  }
}

/** Gives a new array, or a view of the part of `into` that it has filled. */
export function readArray<Items extends TypedArray>(
  codec: Packed<unknown, Items>,
  { at, count }: List,
  into?: Items,
): Items {
  const length = lengthOf(codec, count);
  const items = into ?? new codec.List(length);
  checkRoom(codec, count, items, 'into');
  bytesOf(items).set(bytes.subarray(at, at + count * codec.size));
  return items.length === length ? items : (items.subarray(0, length) as Items);
}
