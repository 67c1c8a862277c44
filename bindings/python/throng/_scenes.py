"""Scenes, and playing them as `throng run` does."""

import json
import os
import pathlib
from collections.abc import Mapping
from typing import Any, NoReturn, Unpack

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._crowd import Crowd
from ._errors import InvalidArgumentError, NotFoundError, warn
from ._levels import BakeSettings, FilePath, existing_file
from ._mesh import NavMesh, NavMeshFile
from ._simulation import warn_if_inexact
from ._types import CrowdDef, TileKey

_MAX_TICKS = 10_000_000  # Scene::max_ticks.


class Scene:
    """A floor, agents and their orders. It does not change, and any number of players can play it.
    `load_scene`, `read_scene` and `make_crowd_scene` make one."""

    def __init__(self, script: _native.Script, facts: dict[str, Any]) -> None:
        self._script = script
        self._mesh_data: bytes = facts["mesh_data"]
        self._agents: list[tuple[str, str | None]] = facts["agents"]  # Names, and groups' names.
        self._tile_cues: list[tuple[int, TileKey, bool]] = facts["tile_cues"]
        self._tick_rate: float = facts["tick_rate"]
        self._tick_count: int = facts["tick_count"]

    @property
    def tick_rate(self) -> float:
        return self._tick_rate

    @property
    def duration(self) -> float:
        """In seconds."""
        return self._tick_count / self._tick_rate

    @property
    def agent_count(self) -> int:
        return len(self._agents)


def load_scene(path: FilePath, *, threads: int = 0) -> Scene:
    """Reads a scene's file, and loads or bakes its floor."""
    return Scene(*_native.read_scene(None, existing_file(path), threads))


def read_scene(
    content: str | Mapping[str, Any], folder: FilePath = ".", *, threads: int = 0
) -> Scene:
    """The same from JSON or from a dict, which may hold arrays. Its files are in `folder`."""
    if not isinstance(content, str):
        content = json.dumps(dict(content), default=_plain, indent=1)
    path = os.fsencode(pathlib.Path(folder, "scene"))
    return Scene(*_native.read_scene(content.encode(), path, threads))


def _plain(value: object) -> object:
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    raise TypeError(f"a scene cannot hold a {type(value).__name__}")


def make_crowd_scene(
    path: FilePath,
    agent_count: int = 100,
    *,
    seed: int = 0,
    threads: int = 0,
    **settings: Unpack[BakeSettings],
) -> Scene:
    """Groups that cross a level or a navmesh, or the trips of a Moving AI .scen file."""
    file = existing_file(path)
    scene = Scene(*_native.make_crowd_scene(file, agent_count, seed, settings, threads))
    if scene.agent_count < agent_count:
        warn(f"{path} has room or trips for only {scene.agent_count} agents", UserWarning)
    return scene


class Player:
    """Plays a scene tick by tick, on a mesh of its own. You may give orders between the ticks."""

    def __init__(
        self,
        scene: Scene,
        *,
        duration: float | None = None,
        threads: int = 1,
        resume: bytes | FilePath | None = None,
    ) -> None:
        """`resume` is what `save` gave, or a file from `throng run --save`."""
        if not isinstance(scene, Scene):
            raise TypeError(f"scene must be a Scene, not {type(scene).__name__}")
        ticks = scene._tick_count if duration is None else duration * scene.tick_rate
        if not 0 <= ticks <= _MAX_TICKS:
            raise InvalidArgumentError(f"duration makes {ticks} ticks; the most is {_MAX_TICKS}")
        if isinstance(resume, str | os.PathLike):
            resume = pathlib.Path(resume).read_bytes()
        self.scene = scene
        self._last_tick = int(ticks + 0.5)
        self.crowd = Crowd.__new__(Crowd)
        mesh = self.crowd._mesh = NavMesh.read(scene._mesh_data, threads=1)
        self._playback, handle, agents, self._tick, restored = _native.start_player(
            scene._script, mesh._handle, self._last_tick, threads, resume
        )
        self.crowd._def = CrowdDef(threads=threads)
        self.crowd._start(handle)
        self.agents = agents  # The id of each of the scene's agents.
        self._tile_cues = scene._tile_cues[::-1]
        tiles = NavMeshFile(scene._mesh_data).tiles() if self._tile_cues else []
        self._tiles = {tile.key: tile for tile in tiles}
        self._note_tiles()
        if restored is not None:
            warn_if_inexact(restored)

    @property
    def tick(self) -> int:
        return self._tick

    @property
    def finished(self) -> bool:
        return self._tick >= self._last_tick

    def agent(self, name: str) -> int:
        """The id of the agent with this name."""
        for index, (own, _) in enumerate(self.scene._agents):
            if name and own == name:
                return int(self.agents[index])
        raise NotFoundError(f"the scene has no agent named {name!r}")

    def group(self, name: str) -> NDArray[np.uint64]:
        """The ids of the agents in the group with this name."""
        members = [index for index, (_, own) in enumerate(self.scene._agents) if own == name]
        if not members:
            raise NotFoundError(f"the scene has no group named {name!r}")
        return self.agents[members]

    def step(self) -> None:
        self._tick = _native.player_step(self._playback, self._has_tile_cue(self._tick + 1))
        self._note_tiles()

    def run(self, html: FilePath | None = None) -> dict[str, Any]:
        """Plays to the end, and returns what `throng run --metrics` writes. `html` names a file for
        the replay page."""
        recording = _native.start_recording(self._playback, html is not None)
        _native.record_tick(recording)
        while not self.finished:
            self.step()
            _native.record_tick(recording)
        figures, page = _native.finish_recording(recording)
        if html is not None:
            pathlib.Path(html).write_bytes(page.encode())
        return dict(json.loads(figures))

    def save(self) -> bytes:
        """The run so far, as `throng run --save` writes it."""
        return _native.player_save(self._playback)

    def __copy__(self) -> NoReturn:
        raise TypeError("a Player cannot be copied: use Player(player.scene, resume=player.save())")

    def _has_tile_cue(self, before_tick: int) -> bool:
        return bool(self._tile_cues) and self._tile_cues[-1][0] < before_tick

    def _note_tiles(self) -> None:
        """The script changes the mesh behind its back, but its pickle needs every change."""
        while self._has_tile_cue(self._tick):
            _, key, is_added = self._tile_cues.pop()
            if is_added:
                self.crowd.mesh._note_tiles([self._tiles[key]], [])
            else:
                self.crowd.mesh._note_tiles([], [key])
