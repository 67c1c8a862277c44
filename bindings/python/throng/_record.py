"""What the generated structs and enums are made of."""

import enum
from collections.abc import Sequence
from typing import Any, ClassVar, Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._errors import choose

Numbers: TypeAlias = Sequence[Any] | NDArray[Any]


class Choice(enum.IntEnum):
    """An argument may also give a value's name, in lower case."""

    @classmethod
    def _missing_(cls, value: object) -> Self:
        return list(cls)[choose(cls.__name__, value, [each.name.lower() for each in cls])]


class Record:
    """A dataclass that compares arrays by their values."""

    __slots__ = ()
    __dataclass_fields__: ClassVar[dict[str, Any]]

    def __eq__(self, other: object) -> bool:
        if type(other) is not type(self):
            return NotImplemented
        return all(
            np.array_equal(getattr(self, name), getattr(other, name))
            for name in self.__dataclass_fields__
        )


def _plain(value: object) -> object:
    """A value that cannot change, with no more digits than a float32 needs."""
    if isinstance(value, np.ndarray | list):
        return tuple(map(_plain, value))
    return float(str(np.float32(value))) if isinstance(value, float | np.floating) else value


def defaults_of(struct: str) -> dict[str, Any]:
    return {name: _plain(value) for name, value in _native.defaults(struct).items()}
