"""Paths: regions with an edge of lines and curves, from a pen, an SVG file or a bitmap."""

from __future__ import annotations

import ctypes
import warnings
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from . import _api
from ._calls import run, run_locked
from ._errors import LimnWarning
from ._ffi import FileName, Function, Handle, converter, decode, fill, listed, options, record
from ._picture import Bounds
from ._shape import Shape
from ._terms import SCENE, Term


def _matrix(matrix: Sequence[float] | None) -> Any:
    return None if matrix is None else converter(_api.limn_matrix)("matrix", matrix)


class Path(Shape):
    """A shape with a true distance, whose own lines and arcs survive tracing."""

    def __init__(self, handle: Handle) -> None:
        super().__init__(Term(_api.limn_path_shape, SCENE, handle))
        self._handle = handle

    def transform(self, matrix: Sequence[float]) -> Path:
        """By SVG's a, b, c, d, e and f. The distance stays true even if that stretches it."""
        return Path(run(_api.limn_path_transform, self._handle, _matrix(matrix)))


def weld(paths: Iterable[Path]) -> Path:
    """The union of paths. Unlike `|`, it leaves no seam inside."""
    handles = []
    for each in paths:
        if not isinstance(each, Path):
            raise TypeError(f"each of the paths must be a Path, not {type(each).__name__}")
        handles.append(each._handle)

    def unite() -> Handle:
        array = (ctypes.c_void_p * len(handles))(*(handle.address for handle in handles))
        return _api.limn_path_union(array, len(handles))

    return Path(run(unite))


class Pen:
    """Collects contours, starting with SVG path data if there is any. Its calls can be chained.

    Its first mistake, such as a NaN, is raised by fill() or stroke().
    """

    def __init__(self, data: str = "") -> None:
        self._handle = _api.limn_pen_create()
        if data:
            self._draw(_api.limn_path_data, data)

    def _draw(self, function: Function[None], *arguments: Any) -> Pen:
        self._handle.call(function, *arguments)
        return self

    def move_to(self, x: float, y: float) -> Pen:
        return self._draw(_api.limn_move_to, x, y)

    def line_to(self, x: float, y: float) -> Pen:
        return self._draw(_api.limn_line_to, x, y)

    def quadratic_to(self, control_x: float, control_y: float, x: float, y: float) -> Pen:
        return self._draw(_api.limn_quadratic_to, control_x, control_y, x, y)

    def cubic_to(
        self, first_x: float, first_y: float, second_x: float, second_y: float, x: float, y: float
    ) -> Pen:
        return self._draw(_api.limn_cubic_to, first_x, first_y, second_x, second_y, x, y)

    def arc_to(
        self,
        radius_x: float,
        radius_y: float,
        rotation: float,
        is_large: bool,
        is_positive: bool,
        x: float,
        y: float,
    ) -> Pen:
        """As SVG's A command, with `rotation` in radians."""
        ellipse = (radius_x, radius_y, rotation)
        return self._draw(_api.limn_arc_to, *ellipse, is_large, is_positive, x, y)

    def close(self) -> Pen:
        return self._draw(_api.limn_close)

    def fill(
        self, rule: _api.FillRule = "nonzero", *, matrix: Sequence[float] | None = None
    ) -> Path:
        """What the contours enclose. Open ones are closed with a line."""
        return Path(run_locked(self._handle, _api.limn_path_fill, rule, _matrix(matrix)))

    def stroke(
        self,
        width: float,
        *,
        cap: _api.Cap = "butt",
        join: _api.Join = "miter",
        miter_limit: float = 4,
        dashes: Sequence[float] = (),
        dash_offset: float = 0,
        matrix: Sequence[float] | None = None,
    ) -> Path:
        """What a line along the contours covers. Each option means what it does in SVG."""
        lengths = np.array(dashes, np.float64)
        stroking = options(
            _api.limn_stroking, width=width, cap=cap, join=join, miter_limit=miter_limit
        )
        fill(stroking, dashes=lengths, dash_count=lengths.size, dash_offset=dash_offset)
        return Path(run_locked(self._handle, _api.limn_path_stroke, stroking, _matrix(matrix)))


class Artwork(Path):
    """What an SVG, a PNG or a JPEG file shows, in millimetres from its lower left corner.

    `id` picks one element or layer of an SVG. What is left out gives a LimnWarning.
    """

    def __init__(self, path: FileName, *, id: str | None = None, dpi: float = 0) -> None:
        artwork = run(_api.limn_artwork_load, path, options(_api.limn_importing, id=id, dpi=dpi))
        super().__init__(Handle(_api.limn_artwork_path(artwork), owner=artwork))
        self.page = record(Bounds, _api.limn_artwork_page(artwork))
        for warning in listed(_api.limn_artwork_warning, artwork):
            warnings.warn(decode(warning), LimnWarning, stacklevel=2)
