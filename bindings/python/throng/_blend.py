"""Formulas of several layers."""

import operator
from dataclasses import replace
from typing import Any, Self, SupportsIndex

from ._errors import InvalidArgumentError
from ._types import BlendOp, BlendTerm, Reading


class Blend(Reading):
    """A reading that is built from left to right: `Blend(fire).plus(ice, 2).clamp(0, 5)`."""

    __slots__ = ()

    def __init__(self, layer: SupportsIndex, weight: float = 1.0, **rest: Any) -> None:
        super().__init__(layer=operator.index(layer), weight=weight, **rest)

    def plus(self, other: Reading | SupportsIndex, weight: float = 1.0) -> Self:
        """Adds `weight * other`."""
        return self._joined(BlendOp.PLUS, other, weight)

    def times(
        self, other: Reading | SupportsIndex, weight: float = 1.0, offset: float = 0.0
    ) -> Self:
        """Multiplies by `offset + weight * other`."""
        return self._joined(BlendOp.TIMES, other, weight, offset)

    def minimum(self, other: Reading | SupportsIndex) -> Self:
        return self._joined(BlendOp.MINIMUM, other)

    def maximum(self, other: Reading | SupportsIndex) -> Self:
        return self._joined(BlendOp.MAXIMUM, other)

    def absolute(self) -> Self:
        return self._with(BlendTerm(op=BlendOp.ABSOLUTE))

    def clamp(self, low: float, high: float) -> Self:
        return self._with(BlendTerm(op=BlendOp.CLAMP, offset=low, weight=high))

    def normalise(self) -> Self:
        """Divides by the largest absolute value anywhere on the map, unless that is 0."""
        return self._with(BlendTerm(op=BlendOp.NORMALISE))

    def _with(self, *terms: BlendTerm) -> Self:
        return replace(self, terms=(*self.terms, *terms))

    def _joined(
        self, op: BlendOp, other: Reading | SupportsIndex, weight: float = 1.0, offset: float = 0.0
    ) -> Self:
        operand = other if isinstance(other, Reading) else Blend(other)
        if operand.ahead != 0 or (operand.ignore is not None and len(operand.ignore) > 0):
            raise InvalidArgumentError(
                "ahead and ignore apply to a whole reading, not to an operand: "
                "give them to the first Blend, or as keywords of the query"
            )
        if not operand.terms:
            weight *= operand.weight
            return self._with(BlendTerm(op=op, layer=operand.layer, weight=weight, offset=offset))
        return self._with(
            BlendTerm(op=BlendOp.BRACKET),
            BlendTerm(layer=operand.layer, weight=operand.weight),
            *operand.terms,
            BlendTerm(op=op, weight=weight, offset=offset),
        )
