"""Numbers that vary over the plane, or with a parameter."""

from __future__ import annotations

import limn

from . import _catalogue as catalogue
from ._operands import Field, Numeric


class Number(Field):
    """A formula in limn.x(), limn.y(), limn.time() and parameters. Its operators are arithmetic."""

    def as_shape(self) -> limn.Shape:
        """The shape whose inside is where this is negative."""
        return limn.Shape(self._term)

    def __add__(self, other: Numeric) -> Number:
        return catalogue.plus(self, other)

    def __radd__(self, other: Numeric) -> Number:
        return catalogue.plus(other, self)

    def __sub__(self, other: Numeric) -> Number:
        return catalogue.minus(self, other)

    def __rsub__(self, other: Numeric) -> Number:
        return catalogue.minus(other, self)

    def __mul__(self, other: Numeric) -> Number:
        return catalogue.times(self, other)

    def __rmul__(self, other: Numeric) -> Number:
        return catalogue.times(other, self)

    def __truediv__(self, other: Numeric) -> Number:
        return catalogue.divide(self, other)

    def __rtruediv__(self, other: Numeric) -> Number:
        return catalogue.divide(other, self)

    def __mod__(self, other: Numeric) -> Number:
        return catalogue.mod(self, other)

    def __rmod__(self, other: Numeric) -> Number:
        return catalogue.mod(other, self)

    def __neg__(self) -> Number:
        return catalogue.negate(self)

    def __abs__(self) -> Number:
        return catalogue.abs(self)
