"""The replay page of a crowd that you step yourself."""

import math
import pathlib
from collections.abc import Iterator
from typing import Any

import numpy as np

from . import _native
from ._crowd import Crowd
from ._errors import InvalidArgumentError
from ._levels import FilePath
from ._types import AgentDef

_COLUMNS = ("positions", "velocities", "states")


class Replay:
    """Records a crowd for a page that plays it in a browser, offline.

    It records the crowd as it is now. Call `record` after each step of `dt` seconds.
    """

    def __init__(self, crowd: Crowd, dt: float, *, title: str = "Throng") -> None:
        if not 0 < dt < math.inf:
            raise InvalidArgumentError(f"dt is {dt}, but must be finite and above 0")
        self._crowd = crowd
        self._dt = float(dt)
        self._title = title.encode()
        self._rows: dict[int, int] = {}  # On the page, of each agent that has ever been there.
        self._defs: list[AgentDef] = []
        self._starts: list[list[float]] = []
        self._frames: list[dict[str, Any]] = []
        self.record()

    def record(self) -> None:
        crowd = self._crowd
        agents = crowd.read_all()
        ids = agents.ids.tolist()
        for row, agent in enumerate(ids):
            if agent not in self._rows:
                self._rows[agent] = len(self._defs)
                self._defs.append(crowd.agent_def(agent))
                self._starts.append(agents.positions[row].tolist())
        closed = [crowd.door_polygons(door) for door in crowd.doors() if not crowd.door_open(door)]
        phases = crowd.phase_times() if self._frames else []
        self._frames.append(
            {
                **{name: getattr(agents, name) for name in _COLUMNS},
                "rows": np.array([self._rows[agent] for agent in ids], np.uint32),
                "obstacles": [crowd.obstacle(obstacle) for obstacle in crowd.obstacles()],
                "closed_polygons": np.concatenate(closed) if closed else (),
                "milliseconds": math.fsum(phase.milliseconds for phase in phases),
            }
        )

    def html(self) -> str:
        """The page, with what has been recorded so far."""
        mesh, last_tick = self._crowd.mesh._handle, len(self._frames) - 1
        return _native.page_of_frames(
            mesh,
            self._defs,
            self._starts,
            self._whole_frames(),
            last_tick,
            1 / self._dt,
            self._title,
        )

    def save(self, path: FilePath) -> None:
        pathlib.Path(path).write_bytes(self.html().encode())

    def _whole_frames(self) -> Iterator[dict[str, Any]]:
        """With a row for every agent. The position of one that is not there is NaN."""
        for frame in self._frames:
            whole = dict(frame)
            for name in _COLUMNS:
                shape = (len(self._defs), *frame[name].shape[1:])
                whole[name] = np.full(
                    shape, np.nan if name == "positions" else 0, frame[name].dtype
                )
                whole[name][frame["rows"]] = frame[name]
            yield whole
