"""Influence maps."""

from __future__ import annotations

import math
from typing import Any, Self, SupportsIndex, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._drawing import drawing_options
from ._errors import InvalidArgumentError
from ._mesh import NavMesh, handle_of_mesh
from ._methods import (
    GridDefFieldsAndInfluenceMapDefFields,
    InfluenceMapMethods,
    ReadingFieldsAndSampleGridFields,
)
from ._simulation import SightHolder, SightTest, set_state, state_of
from ._types import (
    DebugDrawOptions,
    DebugDrawOptionsFields,
    DebugShape,
    GridDef,
    GridDefFields,
    InfluenceMapDef,
    InfluenceMapDefFields,
    Motion,
    Reading,
    SampleGrid,
    SampleGridFields,
    Stamp,
)


def _split(fields: Any, first: type) -> tuple[dict[str, Any], dict[str, Any]]:
    """The keywords that the first of two records takes, and the others."""
    own = {name: value for name, value in fields.items() if name in first.__annotations__}
    return own, {name: value for name, value in fields.items() if name not in own}


class InfluenceMap(InfluenceMapMethods):
    """Layers of values that sources stamp on the floor. A crowd has its own: `Crowd.influence`."""

    _floor: NavMesh | GridDef
    _sight: SightHolder

    def __init__(
        self,
        mesh: NavMesh,
        def_: InfluenceMapDef | None = None,
        **fields: Unpack[InfluenceMapDefFields],
    ) -> None:
        handle_of_mesh(mesh)
        self._floor = mesh
        self._def = _native.make_record("influence_def", def_, fields, "def_")
        self._make()

    @classmethod
    def create_on_grid(
        cls,
        grid: GridDef | None = None,
        def_: InfluenceMapDef | None = None,
        **fields: Unpack[GridDefFieldsAndInfluenceMapDefFields],
    ) -> Self:
        """A map with no mesh. If `blocked` has rows, `[z, x]`, it gives the width and the depth."""
        grid_fields, def_fields = _split(fields, GridDefFields)
        floor = _native.make_record("grid_def", grid, grid_fields, "grid")
        shape = np.shape(grid_fields.get("blocked", grid.blocked if grid else ()))
        if len(shape) == 2:
            if (floor.depth, floor.width) not in ((0, 0), shape):
                raise InvalidArgumentError(f"blocked has the shape {shape}, not (depth, width)")
            floor.depth, floor.width = shape
        map_ = cls.__new__(cls)
        map_._floor = floor
        map_._def = _native.make_record("influence_def", def_, def_fields, "def_")
        map_._make()
        return map_

    @property
    def mesh(self) -> NavMesh | None:
        """None on a grid."""
        return self._floor if isinstance(self._floor, NavMesh) else None

    def set_sight_test(self, sees: SightTest | None) -> None:
        """`sees(start, end)` replaces the built-in test, which None brings back. Its answers are
        cached, so set it again whenever they change."""
        self._sight.set(sees)

    # These two take no keywords, which would seem to keep the other fields, as a setter's do.
    def set_stamp(self, source: SupportsIndex, stamp: Stamp) -> None:
        """Replaces the whole stamp. To change one field, keep your `Stamp` and give it again."""
        if stamp is None:
            raise TypeError("stamp must be of type Stamp, not NoneType")
        _native.influence_set_stamp(self._handle, source, stamp, {})

    def move_source(
        self, source: SupportsIndex, position: ArrayLike, motion: Motion | None = None
    ) -> None:
        """Also replaces the whole motion. With None, the source is at rest."""
        _native.influence_move_source(self._handle, source, position, motion, {})

    def paint(self, layer: SupportsIndex, points: ArrayLike, values: ArrayLike) -> None:
        """Gives the cell at each point a value of its own. One value serves for all points."""
        places = _native.make_list("vec3", points, "points")
        each = np.full(len(places), values) if np.ndim(values) == 0 else values
        _native.influence_paint(self._handle, layer, places, each)

    def whole_grid(self, spacing: float = 0.0) -> SampleGrid:
        """The grid that covers the floor. A spacing of 0 means the map's cell size."""
        cell = self.cell_size()
        if not 0 <= spacing < math.inf:
            raise InvalidArgumentError(f"spacing is {spacing}, but must be finite and at least 0")
        spacing = spacing or cell
        if isinstance(self._floor, NavMesh):
            info = self._floor.describe()
            origin = np.floor(info.low.astype(float) / spacing) * spacing
            width, _, depth = info.high - origin
        else:
            origin = np.array(self._floor.origin)
            width, depth = self._floor.width * cell, self._floor.depth * cell
        return SampleGrid(
            width=math.ceil(width / spacing),
            depth=math.ceil(depth / spacing),
            origin=tuple(origin.tolist()),
            spacing=spacing,
        )

    def sample(
        self,
        reading: Reading | SupportsIndex,
        grid: SampleGrid | None = None,
        **fields: Unpack[ReadingFieldsAndSampleGridFields],
    ) -> NDArray[np.float32]:
        """The values at a grid's points, by `[z, x]`. With no size given, it is `whole_grid`."""
        grid_fields, reading_fields = _split(fields, SampleGridFields)
        if grid is None and not grid_fields.keys() & {"width", "depth", "origin"}:
            grid = self.whole_grid(grid_fields.pop("spacing", 0.0))
        own = _native.make_record("sample_grid", grid, grid_fields, "grid")
        values = _native.influence_sample(self._handle, reading, own, reading_fields)
        return values.reshape(own.depth, own.width)

    def debug_draw(
        self, options: DebugDrawOptions | None = None, **fields: Unpack[DebugDrawOptionsFields]
    ) -> list[DebugShape]:
        return _native.influence_debug_draw(self._handle, drawing_options(options, fields))

    def __repr__(self) -> str:
        return f"<throng.InfluenceMap: layers {len(self.layers())}, sources {len(self.sources())}>"

    __getstate__ = state_of
    __setstate__ = set_state

    def _make(self) -> None:
        if isinstance(self._floor, NavMesh):
            self._handle = _native.influence_create(self._floor._handle, self._def, {})
        else:
            self._handle = _native.influence_create_on_grid(self._floor, self._def, {})
        self._sight = SightHolder(self._handle)
