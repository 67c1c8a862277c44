"""Baking levels."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, TypeAlias, TypedDict, Unpack

import numpy as np
from numpy.typing import ArrayLike

from . import _native
from ._types import LinkDef

FilePath: TypeAlias = str | os.PathLike[str]


class BakeSettings(TypedDict, total=False):
    """The keywords of a bake. docs/levels.md explains them."""

    agent_radius: float
    agent_height: float
    agent_climb: float
    max_slope: float
    up: Literal["x", "y", "z"]
    scale: float
    winding: Literal["counter_clockwise", "clockwise", "either"]
    as_navmesh: bool
    bounds: ArrayLike
    cell_size: float
    cell_height: float
    tile_size: int
    partition: Literal["watershed", "monotone", "layers"]
    min_region_size: int
    merge_region_size: int
    max_edge_length: int
    max_edge_error: float
    polygon_vertices: int
    detail_distance: float
    detail_error: float
    filter_low_obstacles: bool
    filter_ledges: bool
    filter_low_ceilings: bool
    occluders: bool


@dataclass(slots=True, eq=False)
class VolumeDef:
    """An upright convex prism that gives the floor within it an area and flags. With flags of 0,
    the floor is cut out."""

    outline: ArrayLike
    low: float
    high: float
    area: int = 0
    flags: int = 1


@dataclass(slots=True, eq=False)
class Level:
    """Triangles, or a grid whose cell `[z, x]` is floor if it is not 0."""

    vertices: ArrayLike = ()
    triangles: ArrayLike = ()
    grid: ArrayLike | None = None
    links: Sequence[LinkDef] = ()
    volumes: Sequence[VolumeDef] = ()


def existing_file(path: FilePath) -> bytes:
    """The path for C, unless Python has an error of its own for it."""
    os.stat(os.fspath(path))
    return os.fsencode(path)


def bake(level: Level | FilePath, *, threads: int = 0, **settings: Unpack[BakeSettings]) -> bytes:
    """The bytes that `throng bake` writes, for a file or for `NavMesh.read`."""
    if not isinstance(level, Level):
        return _native.bake(existing_file(level), settings, threads)
    if level.grid is not None:
        grid = np.asarray(level.grid)
        if grid.ndim != 2 or grid.dtype.kind not in "biuf":
            raise ValueError(f"grid must be numbers in rows, not {grid.dtype} in {grid.shape}")
        level = replace(level, grid=grid != 0)
    return _native.bake(level, settings, threads)
