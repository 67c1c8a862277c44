"""Crowds."""

from __future__ import annotations

import copy
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, SupportsIndex, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._drawing import drawing_options
from ._influence import InfluenceMap
from ._mesh import NavMesh, handle_of_mesh
from ._methods import CrowdMethods
from ._record import Record
from ._simulation import SightHolder, set_state, state_of
from ._types import (
    AgentDef,
    AgentDefColumns,
    AgentId,
    CrowdDef,
    CrowdDefFields,
    DebugDrawOptions,
    DebugDrawOptionsFields,
    DebugShape,
    ImportOptions,
    ImportOptionsFields,
    MoveOptions,
    MoveOptionsFields,
)


@dataclass(frozen=True, slots=True, eq=False)
class AgentArrays(Record):
    """Each has a row for each agent."""

    ids: NDArray[np.uint64]
    positions: NDArray[np.float32]
    velocities: NDArray[np.float32]
    facings: NDArray[np.float32]
    states: NDArray[np.uint32]
    orders: NDArray[np.uint64]
    user_data: NDArray[np.uint64]


@dataclass(frozen=True, slots=True, eq=False)
class ImportInfo(Record):
    """The new ids of an imported agent, of its orders and of what it emits."""

    agent: AgentId
    orders: NDArray[np.uint64]
    sources: NDArray[np.uint64]


class Crowd(CrowdMethods):
    """Agents on a navmesh, with pathfinding and local avoidance.

    A pickle or a deep copy has a mesh of its own. `copy.copy` gives a crowd on the same mesh.
    """

    def __init__(
        self, mesh: NavMesh, def_: CrowdDef | None = None, **fields: Unpack[CrowdDefFields]
    ) -> None:
        self._mesh = mesh
        self._def = _native.make_record("crowd_def", def_, fields, "def_")
        self._make()

    @property
    def mesh(self) -> NavMesh:
        return self._mesh

    @property
    def influence(self) -> InfluenceMap:
        """The crowd's own map, which it steps, saves and restores."""
        return _CrowdMap(self)

    def add_many(
        self,
        positions: ArrayLike,
        def_: AgentDef | Sequence[AgentDef] | None = None,
        **fields: Unpack[AgentDefColumns],
    ) -> NDArray[np.uint64]:
        """`add` for each position. The def and each keyword are one for all, or one for each."""
        given: dict[str, Any] = {**fields, "def_": def_}
        columns = {name: list(each) for name, each in given.items() if np.ndim(each) > 0}
        points = _native.make_list("vec3", positions, "positions")
        for name, column in columns.items():
            if len(column) != len(points):
                raise ValueError(f"{name} has {len(column)} values for {len(points)} positions")
        rows = [
            given | {name: column[k] for name, column in columns.items()}
            for k in range(len(points) if columns else 1)
        ]
        defs = [row.pop("def_") for row in rows]
        return _native.crowd_add_many(self._handle, points, defs, rows)

    def move_many(
        self,
        agents: ArrayLike,
        goals: ArrayLike,
        options: MoveOptions | None = None,
        **fields: Unpack[MoveOptionsFields],
    ) -> NDArray[np.uint64]:
        """`move_to` for each agent, with the goal at the same index, or with one goal for all."""
        ids = _native.make_list("uint64_t", agents, "agents")
        each = np.tile(goals, (len(ids), 1)) if np.shape(goals) == (3,) else goals
        return _native.crowd_move_many(self._handle, ids, each, options, fields)

    def read_all(self) -> AgentArrays:
        """Every agent, in the order of `ids`."""
        return AgentArrays(**_native.crowd_read_all(self._handle))

    def read_many(self, agents: ArrayLike) -> AgentArrays:
        return AgentArrays(**_native.crowd_read_many(self._handle, agents))

    def import_agent(
        self,
        data: bytes | bytearray | memoryview,
        options: ImportOptions | None = None,
        **fields: Unpack[ImportOptionsFields],
    ) -> ImportInfo:
        """Adds what `export_agent` gave, in a crowd on any mesh."""
        return ImportInfo(*_native.crowd_import_agent(self._handle, data, options, fields))

    def debug_draw(
        self, options: DebugDrawOptions | None = None, **fields: Unpack[DebugDrawOptionsFields]
    ) -> list[DebugShape]:
        """The shapes of the crowd, its mesh and its map."""
        return _native.crowd_debug_draw(self._handle, drawing_options(options, fields))

    def __len__(self) -> int:
        return self.agent_count()

    def __contains__(self, agent: SupportsIndex) -> bool:
        return self.contains(agent)

    def __repr__(self) -> str:
        return f"<throng.Crowd: agents {len(self)}>"

    __getstate__ = state_of
    __setstate__ = set_state

    def _make(self) -> None:
        self._start(_native.crowd_create(handle_of_mesh(self._mesh), self._def, {}))

    def _start(self, handle: _native.Handle) -> None:
        self._handle = handle
        self._sight = SightHolder(_native.crowd_influence(handle))


class _CrowdMap(InfluenceMap):
    """A view of a crowd. It looks late, since a pickle may make it before the crowd is whole."""

    def __init__(self, crowd: Crowd) -> None:
        self._crowd = crowd

    _floor = property(lambda self: self._crowd.mesh)
    _sight = property(lambda self: self._crowd._sight)
    _handle = property(lambda self: self._crowd._sight.map_handle)

    def __copy__(self) -> InfluenceMap:
        return copy.copy(self._crowd).influence

    def __reduce__(self) -> tuple[Any, ...]:
        return _CrowdMap, (self._crowd,)
