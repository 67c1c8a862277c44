/// <reference lib="esnext.disposable" preserve="true" />
// The life of an object in the module's memory.
import { call, check, isInCall, reserve } from './call.js';
import { ThrongError, refuse, refuseValue } from './error.js';
import { readWord } from './memory.js';

const forgotten = new FinalizationRegistry<() => void>((release) => release());

export class Handle {
  readonly pointer: number;
  /** Whose end is also this object's: itself, or the crowd of a crowd's map. */
  readonly owner: Handle;
  /** Gone once it has been called. */
  release: (() => void) | undefined;
  /** What the module refers to, and so must live as long. */
  kept: unknown;

  constructor(pointer: number, owner?: Handle) {
    this.pointer = pointer;
    this.owner = owner ?? this;
  }
}

/** `make` writes an object's address to the given place. */
export function pointerFrom(make: (place: number) => number): number {
  return call(() => {
    const place = reserve(4);
    check(make(place));
    return readWord(place);
  });
}

export function own(make: (place: number) => number, destroy: (pointer: number) => void): Handle {
  const handle = new Handle(pointerFrom(make));
  // A closure could keep the handle alive, through the scope that it shares with others.
  handle.release = destroy.bind(undefined, handle.pointer);
  forgotten.register(handle, handle.release, handle);
  return handle;
}

// Unlike a private field, this is also found through a proxy, such as those of Vue.
const handleKey = Symbol('handle');

/** An object in the module's memory. If you forget to destroy it, the garbage collector may. */
export abstract class Resource {
  /** @internal */
  readonly [handleKey]: Handle;

  /** The same as `destroy`, for `using`. */
  declare [Symbol.dispose]: () => void;

  protected constructor(handle: unknown) {
    if (!(handle instanceof Handle)) refuse('this class is made by its static methods');
    this[handleKey] = handle;
  }

  get isDestroyed(): boolean {
    return this[handleKey].owner.release === undefined;
  }

  /** Frees it. A second call does nothing. Objects may be destroyed in any order. */
  destroy(): void {
    const handle = this[handleKey];
    if (!handle.release) return;
    if (isInCall()) refuse('nothing may be destroyed in the middle of a call to Throng');
    forgotten.unregister(handle);
    handle.release();
    handle.release = handle.kept = undefined;
  }
}

// Compilers that rewrite `using` fall back on the same symbol where the runtime has none.
Object.defineProperty(Resource.prototype, Symbol.dispose ?? Symbol.for('Symbol.dispose'), {
  value(this: Resource) {
    this.destroy();
  },
  writable: true,
  configurable: true,
});

export function handleOf(object: Resource): Handle {
  if (!(object instanceof Resource)) refuseValue('this', 'an object of Throng', object);
  if (object.isDestroyed) {
    throw new ThrongError('destroyed', `this ${object.constructor.name} has been destroyed`);
  }
  return object[handleKey];
}

export function pointerOf(object: Resource): number {
  return handleOf(object).pointer;
}
