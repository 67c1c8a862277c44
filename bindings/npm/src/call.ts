// What each call into the module needs: memory for its arguments, and a check of its result.
import { ThrongError, refuse } from './error.js';
import { errorCodes, ok } from './generated/results.js';
import { readText, wasm } from './memory.js';

/** Bytes. The arguments of most calls fit, and so need no allocation. */
const arenaSize = 65536;
const alignment = 8;
const largestBlock = 2 ** 31 - 1;

let arena = 0;
let used = 0;
const blocks: number[] = [];

/** Calls nest when an argument has a getter that calls Throng. */
let depth = 0;
let isInCallback = false;
let callbackFailure: { error: unknown } | undefined;

export function allocate(size: number): number {
  const at = size > largestBlock ? 0 : wasm.malloc(size);
  if (at === 0) throw new ThrongError('outOfMemory', `there is no room for ${size} bytes`);
  return at;
}

/** Memory that lasts until the end of the current `call`. Its address is never 0. */
export function reserve(size: number): number {
  const padded = Math.ceil(size / alignment) * alignment;
  if (used + padded <= arenaSize) {
    used += padded;
    return arena + used - padded;
  }
  const block = allocate(size);
  blocks.push(block);
  return block;
}

export function isInCall(): boolean {
  return depth > 0;
}

export function call<T>(work: () => T): T {
  if (wasm === undefined) throw new ThrongError('notInitialised', 'await init() first');
  if (isInCallback) refuse('a sight test may not call Throng');
  arena ||= allocate(arenaSize);
  const usedBefore = used;
  const blocksBefore = blocks.length;
  depth++;
  try {
    return work();
  } finally {
    depth--;
    used = usedBefore;
    while (blocks.length > blocksBefore) wasm.free(blocks.pop() as number);
  }
}

/** An exception must not unwind the module, so it waits for the `check` of the call's result. */
export function inCallback<T>(work: () => T): T | undefined {
  if (callbackFailure) return undefined;
  isInCallback = true;
  try {
    return work();
  } catch (error) {
    callbackFailure = { error };
    return undefined;
  } finally {
    isInCallback = false;
  }
}

export function check(result: number): void {
  if (callbackFailure) {
    const { error } = callbackFailure;
    callbackFailure = undefined;
    throw error;
  }
  if (result === ok) return;
  const code = errorCodes[result as keyof typeof errorCodes];
  throw new ThrongError(code, readText(wasm.throng_last_error()));
}
