"""Crowd simulation on navmeshes: pathfinding, local avoidance and influence maps.

Points are (x, y, z), with y up. Plots are in `throng.plot`, which needs Matplotlib.
"""

from . import _methods, _types
from ._blend import Blend
from ._crowd import AgentArrays, Crowd, ImportInfo
from ._errors import (
    BadDataError,
    BakeWarning,
    FileError,
    InexactWarning,
    InvalidArgumentError,
    LimitError,
    NotFoundError,
    OffMeshError,
    StaleHandleError,
    ThrongError,
)
from ._influence import InfluenceMap
from ._levels import BakeSettings, Level, VolumeDef, bake
from ._mesh import MeshQuery, NavMesh, NavMeshFile
from ._methods import *  # noqa: F403
from ._path import Path
from ._replay import Replay
from ._scenes import Player, Scene, load_scene, make_crowd_scene, read_scene
from ._types import *  # noqa: F403

__version__ = _methods.version()

__all__ = [
    "AgentArrays",
    "BadDataError",
    "BakeSettings",
    "BakeWarning",
    "Blend",
    "Crowd",
    "FileError",
    "ImportInfo",
    "InexactWarning",
    "InfluenceMap",
    "InvalidArgumentError",
    "Level",
    "LimitError",
    "MeshQuery",
    "NavMesh",
    "NavMeshFile",
    "NotFoundError",
    "OffMeshError",
    "Path",
    "Player",
    "Replay",
    "Scene",
    "StaleHandleError",
    "ThrongError",
    "VolumeDef",
    "bake",
    "load_scene",
    "make_crowd_scene",
    "read_scene",
]
__all__ += _methods.__all__
__all__ += _types.__all__

# Tracebacks, help and pickles then name each class as users do.
for _name in __all__:
    if getattr(globals()[_name], "__module__", "").startswith("throng."):
        globals()[_name].__module__ = __name__
