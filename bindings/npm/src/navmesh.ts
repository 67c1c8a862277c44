import { call, check, reserve } from './call.js';
import { collectShapes } from './callbacks.js';
import { refuseValue } from './error.js';
import { asObject } from './fields.js';
import { MeshQueryMethods, NavMeshFileMethods, NavMeshMethods } from './generated/methods.js';
import { linkDef, navMeshDef, queryOptions, tileDef } from './generated/structs.js';
import type * as types from './generated/types.js';
import * as lists from './lists.js';
import { readWord, wasm } from './memory.js';
import { own, pointerOf } from './resource.js';
import { type Bytes, type Points, putOptional, uint32, vec3 } from './values.js';

/** A floor that is walkable as it stands: nothing is baked, and it is not shrunk. */
export interface TriangleFloor {
  vertices: Points;
  /** Three for each triangle, in either winding. By default the vertices come in threes. */
  indices?: ArrayLike<number> | undefined;
  /** One for each triangle. By default all are 0. */
  areas?: ArrayLike<number> | undefined;
  links?: ArrayLike<types.LinkDef> | undefined;
}

const floorKeys = { vertices: 0, indices: 0, areas: 0, links: 0 };

/** The floor on which agents walk. One serves any number of crowds, which keep it alive. */
export class NavMesh extends NavMeshMethods {
  /** @internal */
  static make(make: (place: number) => number): NavMesh {
    return new NavMesh(own(make, (mesh) => wasm.throng_navmesh_destroy(mesh)));
  }

  /** Reads a baked navmesh, such as `exportNavMesh` of recast-navigation-js returns. */
  static read(bytes: Bytes): NavMesh {
    return NavMesh.make((place) => {
      const { at, count } = lists.putBytes(bytes, 'bytes');
      return wasm.throng_navmesh_read(at, BigInt(count), 0, place);
    });
  }

  /** Welds loose triangles into a mesh. */
  static fromTriangles(floor: TriangleFloor, def?: types.NavMeshDef): NavMesh {
    return NavMesh.make((place) => {
      asObject(floor, floorKeys, 'floor');
      const vertices = lists.put(vec3, floor.vertices, 'floor.vertices');
      const inOrder = () => Uint32Array.from({ length: vertices.count }, (_, index) => index);
      const indices = lists.put(uint32, floor.indices ?? inOrder(), 'floor.indices');
      const areas = lists.put(uint32, floor.areas ?? [], 'floor.areas');
      const links = lists.put(linkDef, floor.links ?? [], 'floor.links');
      return wasm.throng_navmesh_from_triangles(
        vertices.at,
        vertices.count,
        indices.at,
        indices.count,
        areas.at,
        areas.count,
        links.at,
        links.count,
        putOptional(navMeshDef, def, 'def'),
        place,
      );
    });
  }

  /** Makes a mesh of your own convex polygons, or of some tiles of a `NavMeshFile`. */
  static create(tiles: ArrayLike<types.TileDef>, def?: types.NavMeshDef): NavMesh {
    return NavMesh.make((place) => {
      const { at, count } = lists.put(tileDef, tiles, 'tiles');
      return wasm.throng_navmesh_create(putOptional(navMeshDef, def, 'def'), at, count, place);
    });
  }

  debugDraw(options?: types.DebugDrawOptions): types.DebugShape[] {
    return collectShapes(this, 'throng_navmesh_debug_draw', options);
  }
}

export function pointerOfMesh(mesh: NavMesh): number {
  return mesh instanceof NavMesh ? pointerOf(mesh) : refuseValue('mesh', 'a NavMesh', mesh);
}

/** A mesh's queries, with options that are checked once, and from known polygons. */
export class MeshQuery extends MeshQueryMethods {
  constructor(mesh: NavMesh, options?: types.QueryOptions) {
    const make = (place: number) => {
      const given = putOptional(queryOptions, options, 'options');
      return wasm.throng_mesh_query_create(pointerOfMesh(mesh), given, place);
    };
    super(own(make, (query) => wasm.throng_mesh_query_destroy(query)));
  }
}

/** A baked file's tiles, for a game that adds them to a mesh one at a time. */
export class NavMeshFile extends NavMeshFileMethods {
  static read(bytes: Bytes): NavMeshFile {
    const make = (place: number) => {
      const { at, count } = lists.putBytes(bytes, 'bytes');
      return wasm.throng_navmesh_file_read(at, BigInt(count), 0, place);
    };
    return new NavMeshFile(own(make, (file) => wasm.throng_navmesh_file_destroy(file)));
  }

  /** Nine coordinates for each triangle. */
  occluders(): Float32Array {
    return call(() => {
      const [corners, triangles] = [reserve(4), reserve(4)];
      check(wasm.throng_navmesh_file_occluders(pointerOf(this), corners, triangles));
      return lists.readArray(vec3, { at: readWord(corners), count: 3 * readWord(triangles) });
    });
  }
}
