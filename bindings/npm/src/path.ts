// The C API's searches fill a path object. Here one serves them all, and is read at once.
import { check, reserve } from './call.js';
import { pathCorner, pathInfo } from './generated/structs.js';
import type { PathCorner, PathInfo } from './generated/types.js';
import { ask, readArray, readObjects } from './lists.js';
import { wasm } from './memory.js';
import { pointerFrom } from './resource.js';
import { id } from './values.js';

export interface Path extends PathInfo {
  /** After the start, up to and including the end. */
  corners: PathCorner[];
  /** The polygons that it crosses. */
  corridor: BigUint64Array;
}

let path = 0;

export function sharedPath(): number {
  return (path ||= pointerFrom(wasm.throng_path_create));
}

export function readPath(): Path {
  const info = reserve(pathInfo.size);
  check(wasm.throng_path_describe(path, info, pathInfo.size));
  const { size } = pathCorner;
  const corners = readObjects(
    pathCorner,
    ask(size, (at, capacity, count) => wasm.throng_path_corners(path, at, size, capacity, count)),
  );
  const corridor = readArray(
    id,
    ask(id.size, (at, capacity, count) => wasm.throng_path_corridor(path, at, capacity, count)),
  );
  return { ...pathInfo.read(info), corners, corridor };
}
