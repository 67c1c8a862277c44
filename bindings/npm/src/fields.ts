// Makes the codec of a struct from its fields. Each field takes offsets from the struct's start.
import { check } from './call.js';
import { refuse, refuseValue, tagOf } from './error.js';
import * as lists from './lists.js';
import { bytes, readText, readWord, writeWord } from './memory.js';
import { type Codec, put } from './values.js';

type Given = Record<string, unknown>;

interface Field {
  read(at: number): unknown;
  /** Texts lack it, as they are only in answers. */
  write?(at: number, given: unknown, name: string, whole: Given): void;
}

export interface Struct<T> extends Codec<T> {
  /** Writes the fields that are given, and leaves the rest as they are. */
  amend(at: number, given: unknown, name: string): void;
}

export function value(offset: number, codec: Codec<unknown>): Field {
  return {
    read: (at) => codec.read(at + offset),
    write: (at, given, name) => codec.write(at + offset, given, name),
  };
}

/** `group` names all the fields that share the flag. */
export function optional(offset: number, codec: Codec<unknown>, flag: number, group: string[]) {
  return {
    read: (at) => (readWord(at + flag) === 0 ? undefined : codec.read(at + offset)),
    write(at, given, name, whole) {
      const lacking = group.find((key) => whole[key] === undefined);
      if (lacking) refuse(`${name} needs ${lacking} too`);
      codec.write(at + offset, given, name);
      writeWord(at + flag, 1);
    },
  } satisfies Field;
}

export function pointer(offset: number, codec: Codec<unknown>): Field {
  return {
    read: (at) => (readWord(at + offset) === 0 ? undefined : codec.read(readWord(at + offset))),
    write: (at, given, name) => writeWord(at + offset, put(codec, given, name)),
  };
}

function readList(codec: Codec<unknown>, items: lists.List): unknown {
  return lists.isPacked(codec) ? lists.readArray(codec, items) : lists.readObjects(codec, items);
}

/** A shorter one leaves the other items as they are. */
export function array(offset: number, codec: Codec<unknown>, length: number): Field {
  return {
    read: (at) => readList(codec, { at: at + offset, count: length }),
    write(at, given, name) {
      const items = lists.asList(given, name);
      const count = items.length;
      if (count > length) refuseValue(name, `an array of at most ${length} items`, given);
      lists.write(codec, { at: at + offset, count }, items, name);
    },
  };
}

export function list(offset: number, codec: Codec<unknown>, count: number, group: number): Field {
  return {
    read: (at) =>
      readList(codec, { at: readWord(at + offset), count: readWord(at + count) * group }),
    write(at, given, name) {
      const items = lists.put(codec, given, name, group);
      writeWord(at + offset, items.at);
      writeWord(at + count, items.count);
    },
  };
}

export function text(offset: number): Field {
  return { read: (at) => readText(at + offset) };
}

export function textPointer(offset: number): Field {
  return { read: (at) => readText(readWord(at + offset)) };
}

/** Checks that this is an object with no other keys than those of `known`. */
export function asObject(given: unknown, known: object, name: string): Given {
  if (tagOf(given) !== 'Object') refuseValue(name, 'an object', given);
  for (const key in given as Given) {
    if (!Object.hasOwn(known, key)) {
      refuse(`${name} has no field '${key}'. Its fields are ${Object.keys(known).join(', ')}`);
    }
  }
  return given as Given;
}

/** `init` writes the defaults. An id in place of the struct stands for its `shorthand` field. */
export function struct<T>(
  size: number,
  fields: Record<string, Field>,
  { init, shorthand }: { init?: (at: number) => number; shorthand?: string },
): Struct<T> {
  const entries = Object.entries(fields);
  const amend = (at: number, given: unknown, name: string) => {
    const isShort = shorthand && typeof given === 'bigint';
    const whole = isShort ? { [shorthand]: given } : asObject(given, fields, name);
    for (const [key, field] of entries) {
      const part = whole[key];
      if (part !== undefined) field.write?.(at, part, `${name}.${key}`, whole);
    }
  };
  return {
    size,
    amend,
    write(at, given, name) {
      if (init) check(init(at));
      else bytes.fill(0, at, at + size);
      amend(at, given, name);
    },
    read(at) {
      const answer: Given = {};
      for (const [key, field] of entries) answer[key] = field.read(at);
      return answer as T;
    },
  };
}
