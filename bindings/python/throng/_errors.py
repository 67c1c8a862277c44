"""Exceptions and warnings. The native module raises them through the functions here."""

import difflib
import inspect
import warnings
from collections.abc import Iterable
from typing import NoReturn


class ThrongError(Exception):
    """A call was refused, and has changed nothing."""


class InvalidArgumentError(ThrongError, ValueError):
    """A value is not finite, or is out of its range."""


class StaleHandleError(ThrongError, LookupError):
    """An id's object was removed, or never existed."""


class OffMeshError(ThrongError, ValueError):
    """No floor is in reach of a point."""


class NotFoundError(ThrongError, LookupError):
    """A query has no answer."""


class BadDataError(ThrongError, ValueError):
    """Bytes or text are truncated, corrupt or of an unknown format."""


class FileError(ThrongError, OSError):
    """A file cannot be read."""


class LimitError(ThrongError):
    """A documented limit would be exceeded."""


class BakeWarning(UserWarning):
    """A level has been baked, but probably not as was meant."""


class InexactWarning(UserWarning):
    """A copy will not go on bit for bit as the original does."""


# By throng_result.
_ERRORS: dict[int, type[Exception]] = {
    1: InvalidArgumentError,
    2: StaleHandleError,
    3: OffMeshError,
    4: NotFoundError,
    5: BadDataError,
    6: FileError,
    7: LimitError,
    101: MemoryError,
}


def raise_error(code: int, message: str) -> NoReturn:
    raise _ERRORS.get(code, ThrongError)(message)


def warn(message: str, category: type[Warning]) -> None:
    """Blames the nearest caller outside this package."""
    frame, level = inspect.currentframe(), 1
    while frame is not None and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    warnings.warn(message, category, stacklevel=level)


def warn_of_bake(message: str) -> None:
    warn(message, BakeWarning)


def check_keywords(given: Iterable[str], known: list[str]) -> None:
    for name in given:
        if name not in known:
            near = difflib.get_close_matches(name, known, n=1)
            hint = f"did you mean {near[0]!r}?" if near else f"there are {', '.join(known)}"
            raise TypeError(f"unknown keyword {name!r}; {hint}")


def choose(name: str, given: object, choices: list[str]) -> int:
    if isinstance(given, str) and given in choices:
        return choices.index(given)
    raise InvalidArgumentError(f"{name} is {given!r}, but must be one of {', '.join(choices)}")
