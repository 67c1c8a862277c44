"""Navmeshes."""

from __future__ import annotations

import operator
import pickle
from collections.abc import Hashable, Iterable, Sequence
from typing import Any, Self, SupportsIndex, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._drawing import drawing_options
from ._levels import BakeSettings, FilePath, existing_file
from ._methods import MeshQueryMethods, NavMeshFileMethods, NavMeshMethods
from ._types import (
    DebugDrawOptions,
    DebugDrawOptionsFields,
    DebugShape,
    LinkDef,
    NavMeshDef,
    NavMeshDefFields,
    QueryOptions,
    QueryOptionsFields,
    TileDef,
    TileKey,
)


class NavMesh(NavMeshMethods):
    """The walkable floor. Any number of crowds and maps can share one.

    A snapshot is exact only on a mesh with the same history. So a mesh keeps what it was made from
    and how it has been changed, and a pickle or a copy does the same again.
    """

    def __init__(
        self,
        tiles: Iterable[TileDef] = (),
        def_: NavMeshDef | None = None,
        **fields: Unpack[NavMeshDefFields],
    ) -> None:
        """A mesh of your own polygons."""
        own_def = _native.make_record("navmesh_def", def_, fields, "def_")
        self._make("navmesh_create", own_def, _native.make_list("tile_def", tiles, "tiles"), {})

    @classmethod
    def load(cls, path: FilePath, *, threads: int = 0, **settings: Unpack[BakeSettings]) -> Self:
        """Reads a navmesh, builds a tile cache or bakes a level, whichever the file is."""
        return cls._of_floor(*_native.read_floor(None, existing_file(path), settings, threads))

    @classmethod
    def read(
        cls,
        data: bytes | bytearray | memoryview,
        *,
        threads: int = 0,
        **settings: Unpack[BakeSettings],
    ) -> Self:
        """As `load`, from a file's content. A level that names other files is refused."""
        if data is None:
            raise TypeError("data must be bytes, not None")
        return cls._of_floor(*_native.read_floor(data, b"", settings, threads))

    @classmethod
    def from_triangles(
        cls,
        vertices: ArrayLike,
        indices: ArrayLike,
        areas: ArrayLike = (),
        links: Iterable[LinkDef] = (),
        def_: NavMeshDef | None = None,
        **fields: Unpack[NavMeshDefFields],
    ) -> Self:
        """Welds triangles that are walkable as they stand. Nothing is baked or shrunk."""
        mesh = cls.__new__(cls)
        mesh._make(
            "navmesh_from_triangles",
            _native.make_list("vec3", vertices, "vertices"),
            _native.make_list("uint32_t", indices, "indices"),
            _native.make_list("uint32_t", areas, "areas"),
            _native.make_list("link_def", links, "links"),
            _native.make_record("navmesh_def", def_, fields, "def_"),
            {},
        )
        return mesh

    def change_tiles(
        self, add: Iterable[TileDef] = (), remove: Iterable[Sequence[int]] = ()
    ) -> None:
        """Takes out the tiles with the keys in `remove`, then puts in those in `add`."""
        tiles = _native.make_list("tile_def", add, "add")
        keys = _native.make_list("tile_key", remove, "remove")
        _native.navmesh_change_tiles(self._handle, tiles, keys)
        self._note_tiles(tiles, keys)

    def set_flags(self, polygon: SupportsIndex, flags: SupportsIndex) -> None:
        _native.navmesh_set_flags(self._handle, polygon, flags)
        self._note_value("set_flags", polygon, flags)

    def set_area(self, polygon: SupportsIndex, area: SupportsIndex) -> None:
        _native.navmesh_set_area(self._handle, polygon, area)
        self._note_value("set_area", polygon, area)

    def set_occluders(self, corners: ArrayLike, group: SupportsIndex = 0) -> None:
        """Replaces one group of the triangles that block sight. Each has three corners in a row."""
        own = _native.make_list("vec3", corners, "corners")
        _native.navmesh_set_occluders(self._handle, own, group)
        self._note(operator.index(group), "set_occluders", own, operator.index(group))

    def debug_draw(
        self, options: DebugDrawOptions | None = None, **fields: Unpack[DebugDrawOptionsFields]
    ) -> list[DebugShape]:
        return _native.navmesh_debug_draw(self._handle, drawing_options(options, fields))

    def __repr__(self) -> str:
        info = self.describe()
        return f"<throng.NavMesh: polygons {info.polygon_count}, tiles {info.tile_count}>"

    def __getstate__(self) -> dict[str, Any]:
        state = {**vars(self), "_changes": list(self._changes.values())}
        del state["_handle"], state["_tiles"]
        return state

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._make(*self._origin)
        for method, *arguments in state["_changes"]:
            if method == "change_tiles":
                arguments[0] = map(pickle.loads, arguments[0])
            getattr(NavMesh, method)(self, *arguments)

    @classmethod
    def _of_floor(cls, handle: _native.Handle, data: bytes) -> Self:
        mesh = cls.__new__(cls)
        mesh._start(handle, ("navmesh_read", data))
        return mesh

    def _make(self, *origin: Any) -> None:
        """Takes the name of a native function, and its arguments."""
        self._start(getattr(_native, origin[0])(*origin[1:]), origin)

    def _start(self, handle: _native.Handle, origin: tuple[Any, ...]) -> None:
        self._handle = handle
        self._origin = origin
        # Each is a method's name and its arguments. Only the last change of one thing is kept.
        self._changes: dict[Hashable, tuple[Any, ...]] = {}
        # Pickled, so that a tile which is streamed in many times is kept once.
        self._tiles: dict[bytes, bytes] = {}

    def _note(self, thing: Hashable, method: str, *arguments: object) -> None:
        self._changes.pop((method, thing), None)
        self._changes[method, thing] = (method, *arguments)

    def _note_value(self, method: str, polygon: SupportsIndex, value: SupportsIndex) -> None:
        ref = operator.index(polygon)
        self._note(ref, method, ref, operator.index(value))

    def _note_tiles(self, add: list[TileDef], remove: list[TileKey]) -> None:
        tiles = [self._tiles.setdefault(data, data) for data in map(pickle.dumps, add)]
        self._note(object(), "change_tiles", tiles, remove)


def handle_of_mesh(mesh: object) -> _native.Handle:
    if not isinstance(mesh, NavMesh):
        raise TypeError(f"mesh must be a NavMesh, not {type(mesh).__name__}")
    return mesh._handle


class MeshQuery(MeshQueryMethods):
    """A mesh's queries, with options that are checked once, and from known polygons."""

    def __init__(
        self,
        mesh: NavMesh,
        options: QueryOptions | None = None,
        **fields: Unpack[QueryOptionsFields],
    ) -> None:
        self._handle = _native.mesh_query_create(handle_of_mesh(mesh), options, fields)


class NavMeshFile(NavMeshFileMethods):
    """A baked file's tiles, to stream in one at a time or to change first."""

    def __init__(self, data: bytes | bytearray | memoryview) -> None:
        self._handle = _native.navmesh_file_read(data)

    def occluders(self) -> NDArray[np.float32]:
        """The triangles that block sight, in the shape (n, 3, 3)."""
        return _native.navmesh_file_occluders(self._handle).reshape(-1, 3, 3)
