// Codecs, which check a value and write it to the module's memory, or read one from there.
import { reserve } from './call.js';
import { refuseValue } from './error.js';
import { bytes, readWord, view, writeWord } from './memory.js';

/** A point or a vector. Y is up. */
export interface Vec3 {
  x: number;
  y: number;
  z: number;
}

/** Anything with `x`, `y` and `z`, such as a `Vector3` of three.js, or three numbers. */
export type Vec3Like = Readonly<Vec3> | ArrayLike<number>;

/** A list of points, or their coordinates in a row. */
export type Points = readonly Vec3Like[] | ArrayLike<number>;

export type Bytes = ArrayBufferLike | ArrayBufferView;

export type TypedArray =
  Uint8Array | Int32Array | Uint32Array | Float32Array | Float64Array | BigUint64Array;

export interface Codec<T> {
  size: number;
  /** `name` is for the error. */
  write(at: number, value: unknown, name: string): void;
  read(at: number): T;
}

/** Of what makes a typed array when it is listed. */
export interface Packed<T, List extends TypedArray> extends Codec<T> {
  List: { new (length: number): List; name: string; BYTES_PER_ELEMENT: number };
}

export interface Scalar<T, Raw, List extends TypedArray> extends Packed<T, List> {
  /** The value as a function of the module takes it. */
  raw(value: unknown, name: string): Raw;
}

function scalar<T, Raw, List extends TypedArray>(
  List: Packed<T, List>['List'],
  raw: (value: unknown, name: string) => Raw,
  store: (at: number, value: Raw) => void,
  read: (at: number) => T,
): Scalar<T, Raw, List> {
  const write = (at: number, value: unknown, name: string) => store(at, raw(value, name));
  return { size: List.BYTES_PER_ELEMENT, List, raw, write, read };
}

/** The core says which numbers may be NaN or infinite. */
function anyNumber(value: unknown, name: string): number {
  return typeof value === 'number' ? value : refuseValue(name, 'a number', value);
}

function integer(least: number, most: number) {
  return (value: unknown, name: string): number =>
    typeof value === 'number' && Number.isInteger(value) && value >= least && value <= most
      ? value
      : refuseValue(name, `an integer from ${least} to ${most}`, value);
}

function isUint64(value: unknown): value is bigint {
  return typeof value === 'bigint' && BigInt.asUintN(64, value) === value;
}

function wide(raw: (value: unknown, name: string) => bigint) {
  return scalar<bigint, bigint, BigUint64Array>(
    BigUint64Array,
    raw,
    (at, value) => view.setBigUint64(at, value, true),
    (at) => view.getBigUint64(at, true),
  );
}

export const float = scalar<number, number, Float32Array>(
  Float32Array,
  anyNumber,
  (at, value) => view.setFloat32(at, value, true),
  (at) => view.getFloat32(at, true),
);

export const double = scalar<number, number, Float64Array>(
  Float64Array,
  anyNumber,
  (at, value) => view.setFloat64(at, value, true),
  (at) => view.getFloat64(at, true),
);

export const uint8 = scalar<number, number, Uint8Array>(
  Uint8Array,
  integer(0, 255),
  (at, value) => view.setUint8(at, value),
  (at) => view.getUint8(at),
);

export const int32 = scalar<number, number, Int32Array>(
  Int32Array,
  integer(-(2 ** 31), 2 ** 31 - 1),
  writeWord,
  (at) => readWord(at) | 0,
);

export const uint32 = scalar<number, number, Uint32Array>(
  Uint32Array,
  integer(0, 2 ** 32 - 1),
  writeWord,
  readWord,
);

/** A set of 32 bits. JavaScript's bit operators give a negative number if the highest is set. */
export const mask = scalar<number, number, Uint32Array>(
  Uint32Array,
  integer(-(2 ** 31), 2 ** 32 - 1),
  writeWord,
  readWord,
);

export const uint64 = wide((value, name) => {
  const whole = Number.isSafeInteger(value) ? BigInt(value as number) : value;
  return isUint64(whole) ? whole : refuseValue(name, 'a safe integer or a 64-bit bigint', value);
});

/** A number is refused, since it is an index by mistake, or has lost bits. */
export const id = wide((value, name) =>
  isUint64(value) ? value : refuseValue(name, 'an id, which is a 64-bit bigint', value),
);

export const bool = scalar<boolean, number, Uint32Array>(
  Uint32Array,
  (value, name) => (typeof value === 'boolean' ? +value : refuseValue(name, 'a boolean', value)),
  writeWord,
  (at) => readWord(at) !== 0,
);

export function choice<Name extends string>(names: readonly Name[]) {
  const raw = (value: unknown, name: string) => {
    const index = names.indexOf(value as Name);
    return index >= 0 ? index : refuseValue(name, `one of '${names.join("', '")}'`, value);
  };
  const read = (at: number) => names[readWord(at)] as Name;
  return scalar<Name, number, Uint32Array>(Uint32Array, raw, writeWord, read);
}

export const vec3: Packed<Vec3, Float32Array> = {
  size: 12,
  List: Float32Array,
  write(at, value, name) {
    const given = (value ?? {}) as Partial<Vec3> & ArrayLike<unknown>;
    const isList = given.length === 3;
    const x = isList ? given[0] : given.x;
    const y = isList ? given[1] : given.y;
    const z = isList ? given[2] : given.z;
    if (typeof x !== 'number' || typeof y !== 'number' || typeof z !== 'number') {
      refuseValue(name, '{x, y, z} or an array of three numbers', value);
    }
    view.setFloat32(at, x, true);
    view.setFloat32(at + 4, y, true);
    view.setFloat32(at + 8, z, true);
  },
  read: (at) => ({ x: float.read(at), y: float.read(at + 4), z: float.read(at + 8) }),
};

/** Gives the address of a copy that lasts for the current call. */
export function put(codec: Codec<unknown>, value: unknown, name: string): number {
  const at = reserve(codec.size);
  codec.write(at, value, name);
  return at;
}

export function putOptional(codec: Codec<unknown>, value: unknown, name: string): number {
  return value === undefined ? 0 : put(codec, value, name);
}

const encoder = new TextEncoder();

export function putText(value: unknown, name: string): number {
  if (typeof value !== 'string' || value.includes('\0')) {
    refuseValue(name, 'a string without a NUL', value);
  }
  const text = encoder.encode(`${value}\0`);
  const at = reserve(text.length);
  bytes.set(text, at);
  return at;
}

/** The small number in an id. It is reused, so it suits as an index into your own arrays. */
export function indexOf(anyId: bigint): number {
  return Number(BigInt.asUintN(32, id.raw(anyId, 'the id')));
}
