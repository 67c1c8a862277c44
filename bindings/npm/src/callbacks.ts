// What the module calls: the other side of ../callbacks.cpp.
import { call, check, inCallback } from './call.js';
import { debugDrawOptions, debugShape } from './generated/structs.js';
import type { DebugShape } from './generated/types.js';
import { wasm } from './memory.js';
import { type Handle, type Resource, pointerOf } from './resource.js';
import { type Vec3, putOptional, vec3 } from './values.js';

/** Whether one point on the floor is seen from another. It may not call Throng. */
export type SightTest = (from: Vec3, to: Vec3) => boolean;

// By the address of a map's owner. They are weak, since a test may well refer to its own crowd.
const sightTests = new Map<number, WeakRef<SightTest>>();

/** Gives the context with which the module is to call it. */
export function keepSightTest({ owner }: Handle, test: SightTest | undefined): number {
  for (const [key, other] of sightTests) if (!other.deref()) sightTests.delete(key);
  owner.kept = test;
  if (test) sightTests.set(owner.pointer, new WeakRef(test));
  return owner.pointer;
}

let drawn: DebugShape[] = [];

export function collectShapes(
  object: Resource,
  name: `throng_${'navmesh' | 'influence' | 'crowd'}_debug_draw`,
  options: unknown,
): DebugShape[] {
  return call(() => {
    const given = putOptional(debugDrawOptions, options, 'options');
    try {
      check(wasm[name](pointerOf(object), wasm.drawer_address(), 0, given));
      return drawn;
    } finally {
      drawn = [];
    }
  });
}

export const callbacks = {
  draw(_context: number, shape: number): void {
    inCallback(() => drawn.push(debugShape.read(shape)));
  },
  sees(context: number, from: number, to: number): number {
    const test = sightTests.get(context)?.deref();
    return inCallback(() => test?.(vec3.read(from), vec3.read(to))) ? 1 : 0;
  },
};
