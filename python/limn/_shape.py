"""Shapes: combining them, asking about their fields, and tracing them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _api
from ._calls import Progress, Reporter, Watch, run, run_watched
from ._catalogue import ShapeMethods, negate
from ._errors import EmptyError, EndlessError
from ._ffi import Handle, fill
from ._number import Number
from ._outline import Outline, tracing_of
from ._picture import Bounds, Picture, Program
from ._query import GRADIENT, INSIDE, Query
from ._sources import Compiled
from ._terms import replay
from ._values import Values, field_frame

_MARGIN = 0.05  # around a shape in a picture with no view, as a share of its longer side


def _compile(shape: _api.limn_shape, scene: Handle, style: _api.Style) -> Handle:
    """`scene` is an argument so that it outlives the call, even one that Ctrl-C leaves behind."""
    return _api.limn_compile_shape(shape, style)


class Shape(ShapeMethods, Picture):
    """A signed distance at each point, negative inside. It never changes.

    `a | b`, `a & b`, `a - b` and `a ^ b` combine shapes, and `~a` is all that is outside one.
    """

    # These are kept here and not in the term, so that larger shapes do not keep them alive.
    _compiled: Compiled | None = None
    _kept_query: Query | None = None

    def __or__(self, other: Shape) -> Shape:
        return self.union(other) if isinstance(other, Shape) else NotImplemented

    def __and__(self, other: Shape) -> Shape:
        return self.intersect(other) if isinstance(other, Shape) else NotImplemented

    def __sub__(self, other: Shape) -> Shape:
        return self.subtract(other) if isinstance(other, Shape) else NotImplemented

    def __xor__(self, other: Shape) -> Shape:
        return self.xor(other) if isinstance(other, Shape) else NotImplemented

    def __invert__(self) -> Shape:
        return negate(self).as_shape()

    def as_number(self) -> Number:
        """The same field, with operators that are arithmetic."""
        return Number(self._term)

    def __reduce__(self) -> tuple[Any, ...]:
        return Shape, (self._term,)

    def _compile(self, style: _api.Style) -> Compiled:
        scene = _api.limn_scene_create()
        return Compiled(run(_compile, replay([self._term], scene), scene, style))

    def _source(self) -> Compiled:
        self._compiled = self._compiled or self._compile("fill")
        return self._compiled

    def _query(self) -> Query:
        self._kept_query = self._kept_query or Query(self._source().handle)
        return self._kept_query

    def _default_view(self, time: float, values: Values | None) -> Bounds | None:
        try:
            x0, y0, x1, y1 = self.bounds(time=time, values=values)
        except (EmptyError, EndlessError):
            return None
        margin = _MARGIN * max(x1 - x0, y1 - y0)
        return Bounds(x0 - margin, y0 - margin, x1 + margin, y1 + margin)

    def _field_frame(
        self, view: Sequence[float] | None, time: float, values: Values | None
    ) -> _api.limn_frame:
        return field_frame(self._source().handle, view, time, values)

    def styled(self, style: _api.Style) -> Program:
        """A picture of the field, such as its "bands"."""
        return Program(self._compile(style), self._default_view(0, None))

    def bounds(self, *, time: float = 0, values: Values | None = None) -> Bounds:
        """A rectangle around the inside, with a margin of about a thousandth of its size."""
        return self._query().bounds(time, values)

    @overload
    def distance(  # type: ignore[misc]
        self, x: float, y: float, *, time: float = 0, values: Values | None = None
    ) -> float:
        ...

    @overload
    def distance(
        self, x: ArrayLike, y: ArrayLike | None = None, *, time: float = 0,
        values: Values | None = None
    ) -> NDArray[np.float32]:
        ...

    def distance(
        self, x: ArrayLike, y: ArrayLike | None = None, *, time: float = 0,
        values: Values | None = None
    ) -> Any:
        """The field at a point, at arrays of x and y, or at an array whose last axis is (x, y).

        Booleans keep the sign right, but may understate a distance. An outline has the true one.
        """
        return self._query().distance(x, y, time, values)

    @overload
    def inside(  # type: ignore[misc]
        self, x: float, y: float, *, time: float = 0, values: Values | None = None
    ) -> bool:
        ...

    @overload
    def inside(
        self, x: ArrayLike, y: ArrayLike | None = None, *, time: float = 0,
        values: Values | None = None
    ) -> NDArray[np.bool_]:
        ...

    def inside(
        self, x: ArrayLike, y: ArrayLike | None = None, *, time: float = 0,
        values: Values | None = None
    ) -> Any:
        """Whether each point is inside or on the edge. It takes points as distance() does."""
        return self._query().answer(INSIDE, x, y, time, values)

    def gradient(
        self, x: ArrayLike, y: ArrayLike | None = None, *, time: float = 0,
        values: Values | None = None
    ) -> NDArray[np.float32]:
        """The outward direction at each point, along a last axis of 2."""
        found: NDArray[np.float32] = self._query().answer(GRADIENT, x, y, time, values)
        return found

    def trace(
        self,
        *,
        width: float = 0,
        height: float = 0,
        scale: float = 0,
        offset: float = 0,
        corners: _api.Corners = "round",
        miter_limit: float = 4,
        bit: float = 0,
        tolerance: float = 0,
        level: float = 0,
        fill_holes: bool = False,
        arcs: bool = True,
        view: Sequence[float] | None = None,
        time: float = 0,
        values: Values | None = None,
        threads: int = 0,
        max_steps: int = 0,
        progress: Progress | None = None,
    ) -> Outline:
        """The edge as lines and arcs. The options are those of limn_tracing, and 0 is automatic.

        `width`, `height` or `scale` sizes the shape first. `view` cuts off one that is endless.
        """
        tracing = tracing_of(offset, corners, miter_limit, bit, tolerance, level, fill_holes, arcs)
        fill(tracing, width=width, height=height, scale=scale, threads=threads, max_steps=max_steps)
        program, frame = self._source().handle, self._field_frame(view, time, values)

        def work(watch: Watch) -> Handle:
            return _api.limn_trace(program, frame, fill(tracing, **Reporter(watch).members))

        return Outline(run_watched(work, progress))
