import { type AgentArrays, fillArrays } from './agent_arrays.js';
import { call, check, reserve } from './call.js';
import { collectShapes } from './callbacks.js';
import { CrowdMethods } from './generated/methods.js';
import * as structs from './generated/structs.js';
import type * as types from './generated/types.js';
import { InfluenceMap } from './influence.js';
import * as lists from './lists.js';
import { wasm, writeWord } from './memory.js';
import { NavMesh, pointerOfMesh } from './navmesh.js';
import { Handle, handleOf, own, pointerFrom, pointerOf } from './resource.js';
import { type Bytes, type Points, id, put, putOptional, vec3 } from './values.js';

export interface ImportInfo {
  agent: types.AgentId;
  /** The new ids of its orders, the current one first. */
  orders: BigUint64Array;
  /** The new ids of its sources, in the order of the `emit` calls. */
  sources: BigUint64Array;
}

/** Agents that find paths on a mesh, and avoid each other. */
export class Crowd extends CrowdMethods {
  constructor(mesh: NavMesh, def?: types.CrowdDef) {
    const make = (place: number) => {
      const given = putOptional(structs.crowdDef, def, 'def');
      return wasm.throng_crowd_create(pointerOfMesh(mesh), given, place);
    };
    super(own(make, (crowd) => wasm.throng_crowd_destroy(crowd)));
  }

  /** Another handle to the crowd's mesh, which is yours to destroy. */
  mesh(): NavMesh {
    return NavMesh.make((place) => wasm.throng_crowd_mesh(pointerOf(this), place));
  }

  /** The crowd's own map, which it steps, saves and destroys. */
  influence(): InfluenceMap {
    const map = pointerFrom((place) => wasm.throng_crowd_influence(pointerOf(this), place));
    return new InfluenceMap(new Handle(map, handleOf(this)));
  }

  /** `add` for each position, with one def for all or one for each. Gives the agents' ids. */
  addMany(positions: Points, defs?: types.AgentDef | readonly types.AgentDef[]): BigUint64Array {
    return call(() => {
      const { at, count } = lists.put(vec3, positions, 'positions');
      const each = Array.isArray(defs) ? defs : [defs ?? {}];
      const given = lists.put(structs.agentDef, each, 'defs');
      const added = reserve(count * id.size);
      const crowd = pointerOf(this);
      check(wasm.throng_crowd_add_many(crowd, at, 0, count, given.at, given.count, added));
      return lists.readArray(id, { at: added, count });
    });
  }

  /** `moveTo` for each agent, with the goal at the same index. Gives the orders' ids. */
  moveMany(
    agents: ArrayLike<types.AgentId>,
    goals: Points,
    options?: types.MoveOptions,
  ): BigUint64Array {
    return call(() => {
      const { at, count } = lists.put(id, agents, 'agents');
      const points = lists.putBeside({ at, count }, vec3, goals, 'goals');
      const given = putOptional(structs.moveOptions, options, 'options');
      const orders = reserve(count * id.size);
      check(wasm.throng_crowd_move_many(pointerOf(this), at, count, points, 0, given, orders));
      return lists.readArray(id, { at: orders, count });
    });
  }

  /** Fills your arrays for all agents, in the order of their ids' indices. Gives their number. */
  readAll(arrays: AgentArrays): number {
    return call(() => {
      const count = this.agentCount();
      const crowd = pointerOf(this);
      fillArrays(arrays, count, (at) => wasm.throng_crowd_read_all(crowd, at, count, reserve(4)));
      return count;
    });
  }

  /** Fills your arrays for these agents. */
  readMany(agents: ArrayLike<types.AgentId>, arrays: AgentArrays): void {
    call(() => {
      const { at: ids, count } = lists.put(id, agents, 'agents');
      const crowd = pointerOf(this);
      fillArrays(arrays, count, (at) => wasm.throng_crowd_read_many(crowd, ids, count, at));
    });
  }

  /** Adds an agent that `exportAgent` of any crowd has written. */
  importAgent(bytes: Bytes, options: types.ImportOptions = {}): ImportInfo {
    return call(() => {
      const { at, count } = lists.putBytes(bytes, 'bytes');
      const given = put(structs.importOptions, options, 'options');
      // The call cannot be repeated with more room, but no list is longer than the bytes are.
      const [orders, sources] = [reserve(count * id.size), reserve(count * id.size)];
      const layout = structs.importOptionsLayout;
      writeWord(given + layout.orders, orders);
      writeWord(given + layout.orderCapacity, count);
      writeWord(given + layout.sources, sources);
      writeWord(given + layout.sourceCapacity, count);
      const { size } = structs.importInfo;
      const info = reserve(size);
      check(wasm.throng_crowd_import_agent(pointerOf(this), at, BigInt(count), given, info, size));
      const { agent, orderCount, sourceCount } = structs.importInfo.read(info);
      return {
        agent,
        orders: lists.readArray(id, { at: orders, count: orderCount }),
        sources: lists.readArray(id, { at: sources, count: sourceCount }),
      };
    });
  }

  debugDraw(options?: types.DebugDrawOptions): types.DebugShape[] {
    return collectShapes(this, 'throng_crowd_debug_draw', options);
  }
}
