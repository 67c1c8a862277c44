"""A path, as a plain value."""

from dataclasses import asdict, dataclass

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._types import PathInfo


@dataclass(frozen=True, slots=True, eq=False)
class Path(PathInfo):
    """`corners` come after the start, up to and including the end. `links` has the off-mesh link
    that starts at each corner, or 0."""

    corners: NDArray[np.float32]
    links: NDArray[np.uint64]
    corridor: NDArray[np.uint64]


def read_path(handle: _native.Handle) -> Path:
    corners = _native.path_corners(handle)
    return Path(
        **asdict(_native.path_describe(handle)),
        corners=np.array([corner.position for corner in corners], np.float32).reshape(-1, 3),
        links=np.array([corner.link for corner in corners], np.uint64),
        corridor=_native.path_corridor(handle),
    )
