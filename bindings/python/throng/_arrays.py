"""From anything like an array to one that C can read. The native module calls these."""

import operator
from collections.abc import Iterator, MappingView, Set
from typing import Any

import numpy as np
from numpy import empty as empty
from numpy.typing import NDArray

BYTE = np.dtype(np.uint8)
WORD = np.dtype(np.uint32)
ID = np.dtype(np.uint64)
FLOAT = np.dtype(np.float32)
POINT = np.dtype((np.float32, 3))
CELL = np.dtype([("centre", POINT), ("value", FLOAT)])


def _numbers(given: Any, name: str) -> NDArray[Any]:
    try:
        array = np.asarray(given)
    except ValueError as error:
        raise ValueError(f"{name} is not an array: {error}") from None
    if array.ndim == 0:
        raise TypeError(f"{name} must be an array or a sequence, not {type(given).__name__}")
    if array.dtype.kind not in "biufO":
        raise TypeError(f"{name} must hold numbers, not {array.dtype}")
    return array


def _floats(array: NDArray[Any], name: str) -> NDArray[np.float32]:
    # NumPy would make NaN of None.
    if array.dtype.kind == "O" and not all(hasattr(each, "__float__") for each in array.flat):
        raise TypeError(f"{name} must hold only numbers")
    return np.require(array, np.float32, ("C", "A"))


def _integers(given: Any, dtype: np.dtype[Any], name: str) -> NDArray[Any]:
    array = _numbers(given, name)
    if array.dtype.kind in "fO":
        # NumPy makes floats of a mixture of signed and unsigned ids, which loses their low bits.
        try:
            array = np.array([*map(operator.index, np.asarray(given, object).flat)], object)
        except TypeError as error:
            raise TypeError(f"{name} must hold integers: {error}") from None
    if array.size > 0 and not np.can_cast(array.dtype, dtype):
        largest = np.iinfo(dtype).max
        for value in (int(array.min()), int(array.max())):
            if not 0 <= value <= largest:
                raise OverflowError(f"{name} holds {value}, but its range is 0 to {largest}")
    return np.require(array, dtype, ("C", "A"))


def as_array(given: Any, dtype: np.dtype[Any], name: str) -> NDArray[Any]:
    """Any shape will do, except that the last axis of points has three numbers."""
    if isinstance(given, Iterator | Set | MappingView):
        given = list(given)  # type: ignore[arg-type]
    if dtype.kind == "u":
        return _integers(given, dtype, name)
    array = _numbers(given, name)
    if dtype.shape and array.size > 0 and (array.ndim < 2 or array.shape[-1:] != dtype.shape):
        raise ValueError(f"{name} must have the shape (n, 3), not {array.shape}")
    return _floats(array, name)


def coordinates(given: object, name: str) -> Any:
    array = _numbers(given, name)
    if array.shape != (3,):
        raise ValueError(f"{name} must be a point (x, y, z), but has the shape {array.shape}")
    return array.tolist()


def check_out(out: object, like: NDArray[Any]) -> None:
    if not isinstance(out, np.ndarray) or out.dtype != like.dtype:
        raise TypeError(f"out must be an array of {like.dtype}")
    if out.ndim != like.ndim or out.shape[1:] != like.shape[1:]:
        raise ValueError(f"out must have the shape {'(n, 3)' if like.ndim > 1 else '(n,)'}")
    if not (out.flags.c_contiguous and out.flags.writeable and out.flags.aligned):
        raise ValueError("out must be contiguous, aligned and writeable")
