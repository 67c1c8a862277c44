"""What a crowd and a map that stands alone have in common: a sight test, and pickling."""

import weakref
from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._errors import InexactWarning, warn
from ._types import RestoreInfo

Point: TypeAlias = NDArray[np.float32]
SightTest: TypeAlias = Callable[[Point, Point], object]


class SightHolder:
    """Holds a sight test where the garbage collector sees it, since it often refers to the crowd.
    The native module gets only a weak reference."""

    def __init__(self, map_handle: _native.Handle) -> None:
        self.map_handle = map_handle
        self.test: SightTest | None = None

    def set(self, test: SightTest | None) -> None:
        if test is None:
            _native.influence_set_sight_test(self.map_handle, None)
        elif not callable(test):
            raise TypeError(f"a sight test must be callable, not {type(test).__name__}")
        self.test = test
        if test is not None:
            holder = weakref.proxy(self)
            _native.influence_set_sight_test(
                self.map_handle, lambda *ends: bool(holder.test(*ends))
            )


def state_of(owner: Any) -> dict[str, Any]:
    """Its attributes, with a snapshot in place of its handle and the bare sight test."""
    return {**vars(owner), "_handle": owner.save(), "_sight": owner._sight.test}


def set_state(owner: Any, state: dict[str, Any]) -> None:
    vars(owner).update(state)
    owner._make()
    owner._sight.set(state["_sight"])
    warn_if_inexact(owner.restore(state["_handle"]))


def warn_if_inexact(restored: RestoreInfo) -> None:
    if not restored.exact:
        warn(f"the state is not restored exactly: {restored.note}", InexactWarning)
