import { call, check } from './call.js';
import { type SightTest, collectShapes, keepSightTest } from './callbacks.js';
import { refuseValue } from './error.js';
import { InfluenceMapMethods } from './generated/methods.js';
import { gridDef, influenceDef } from './generated/structs.js';
import type * as types from './generated/types.js';
import * as lists from './lists.js';
import { wasm } from './memory.js';
import { type NavMesh, pointerOfMesh } from './navmesh.js';
import { Handle, handleOf, own, pointerOf } from './resource.js';
import { type Points, float, id, put, putOptional, vec3 } from './values.js';

function ownMap(def: unknown, make: (given: number, place: number) => number): Handle {
  return own(
    (place) => make(putOptional(influenceDef, def, 'def'), place),
    (map) => wasm.throng_influence_destroy(map),
  );
}

/** Layers of danger, or of anything else that spreads over the floor. */
export class InfluenceMap extends InfluenceMapMethods {
  /** A map of its own. A crowd has one already, which is `crowd.influence()`. */
  constructor(mesh: NavMesh, def?: types.InfluenceMapDef);
  /** @internal */
  constructor(handle: Handle);
  constructor(mesh: NavMesh | Handle, def?: types.InfluenceMapDef) {
    super(
      mesh instanceof Handle
        ? mesh
        : ownMap(def, (...rest) => wasm.throng_influence_create(pointerOfMesh(mesh), ...rest)),
    );
  }

  /** A map on a flat grid, which needs no mesh. */
  static createOnGrid(grid: types.GridDef, def?: types.InfluenceMapDef): InfluenceMap {
    const make = (given: number, place: number) =>
      wasm.throng_influence_create_on_grid(put(gridDef, grid, 'grid'), given, place);
    return new InfluenceMap(ownMap(def, make));
  }

  /** Sets the cell under each point to its value. */
  paint(layer: types.LayerId, points: Points, values: ArrayLike<number>): void {
    call(() => {
      const cells = lists.put(vec3, points, 'points');
      const amounts = lists.putBeside(cells, float, values, 'values');
      const target = id.raw(layer, 'layer');
      check(wasm.throng_influence_paint(pointerOf(this), target, cells.at, amounts, cells.count));
    });
  }

  /**
   * Replaces the built-in test of sight, or brings it back. The answers are cached, so set the test
   * again whenever they change, and after it has thrown.
   */
  setSightTest(test?: SightTest): void {
    call(() => {
      if (test !== undefined && typeof test !== 'function') refuseValue('test', 'a function', test);
      const context = keepSightTest(handleOf(this), test);
      const address = test ? wasm.sight_test_address() : 0;
      check(wasm.throng_influence_set_sight_test(pointerOf(this), address, context));
    });
  }

  debugDraw(options?: types.DebugDrawOptions): types.DebugShape[] {
    return collectShapes(this, 'throng_influence_debug_draw', options);
  }
}
