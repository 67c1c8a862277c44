// The columns of a bulk read.
import { check, reserve } from './call.js';
import { asObject } from './fields.js';
import { agentArraysLayout, agentState, stridedSpanLayout } from './generated/structs.js';
import { checkRoom, readArray } from './lists.js';
import { wasm, writeWord } from './memory.js';
import { type Packed, type TypedArray, id, uint64, vec3 } from './values.js';

/** Your arrays for a bulk read. One that is left out costs nothing. */
export interface AgentArrays {
  ids?: BigUint64Array | undefined;
  /** Three numbers for each agent, as in the next two. */
  positions?: Float32Array | undefined;
  velocities?: Float32Array | undefined;
  facings?: Float32Array | undefined;
  /** Indices into `agentStateNames`. */
  states?: Uint32Array | undefined;
  orders?: BigUint64Array | undefined;
  userData?: BigUint64Array | undefined;
}

// A new column of the C API fails to compile until it is here and above.
type Column = Exclude<keyof typeof agentArraysLayout, 'size'>;
const codecs: Record<Column, Packed<unknown, TypedArray>> = {
  ids: id,
  positions: vec3,
  velocities: vec3,
  facings: vec3,
  states: agentState,
  orders: id,
  userData: uint64,
};

/** Has `read` fill a `throng_agent_arrays` for `count` agents, and copies from there. */
export function fillArrays(arrays: AgentArrays, count: number, read: (at: number) => number): void {
  asObject(arrays, codecs, 'arrays');
  const at = reserve(agentArraysLayout.size);
  check(wasm.throng_agent_arrays_init(at, agentArraysLayout.size));
  const columns = [];
  for (const key of Object.keys(codecs) as Column[]) {
    const into = arrays[key];
    if (into === undefined) continue;
    // All are checked before any is written, so that a refusal changes none.
    checkRoom(codecs[key], count, into, `arrays.${key}`);
    const list = { at: reserve(count * codecs[key].size), count };
    writeWord(at + agentArraysLayout[key] + stridedSpanLayout.first, list.at);
    columns.push({ codec: codecs[key], list, into });
  }
  check(read(at));
  for (const { codec, list, into } of columns) readArray(codec, list, into);
}
