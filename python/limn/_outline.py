"""Outlines: closed loops of lines and arcs, their measures and their files."""

from __future__ import annotations

import ctypes
import os
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

import limn

from . import _api
from ._calls import Progress, Reporter, Watch, run, run_watched
from ._errors import refusal
from ._ffi import FileName, Handle, fill, options, record
from ._picture import Bounds
from ._pixels import pixels_for
from ._terms import SCENE, checked

T = TypeVar("T")


class Nearest(NamedTuple):
    """The true distance, negative inside, the outline's nearest point, and the way outward."""

    distance: float
    x: float
    y: float
    normal_x: float
    normal_y: float


def tracing_of(
    offset: float,
    corners: _api.Corners,
    miter_limit: float,
    bit: float,
    tolerance: float,
    level: float,
    fill_holes: bool,
    arcs: bool,
) -> _api.limn_tracing:
    flags = (_api.TRACE_FILL_HOLES if fill_holes else 0) | (0 if arcs else _api.TRACE_NO_ARCS)
    tracing = options(_api.limn_tracing, tolerance=tolerance, level=level, flags=flags)
    return fill(tracing, offset=offset, corners=corners, miter_limit=miter_limit, bit=bit)


def by_extension(path: FileName, choices: Mapping[str, T]) -> T:
    extension = os.path.splitext(path)[1].lower()
    if extension not in choices:
        raise refusal(f"the name '{os.fspath(path)}' must end in {' or '.join(choices)}")
    return choices[extension]


def copy_vertices(first: ctypes._Pointer[_api.limn_vertex], count: int) -> NDArray[np.float64]:
    vertices = np.empty((count, 3))
    ctypes.memmove(vertices.ctypes.data, first, vertices.nbytes)
    return vertices


class Outline:
    """What Shape.trace() gives. Parts run anticlockwise, and holes clockwise. It never changes."""

    def __init__(self, handle: Handle) -> None:
        self._handle = handle
        measures = _api.limn_outline_measures(handle)[0]
        self._loop_count: int = measures.loops
        self.area: float = measures.area
        self.length: float = measures.length
        self.centroid: tuple[float, float] = (measures.centroid_x, measures.centroid_y)
        self.bounds = record(Bounds, measures)
        self.parts: int = measures.parts
        self.holes: int = measures.holes
        self.lines: int = measures.lines
        self.arcs: int = measures.arcs
        self.scale: float = measures.scale
        self.tolerance: float = measures.tolerance

    def __repr__(self) -> str:
        return f"<limn.Outline parts={self.parts} holes={self.holes} area={self.area:g}>"

    @property
    def loops(self) -> list[NDArray[np.float64]]:
        """Each loop's vertices, as rows of x, y and the bulge of DXF, which is 0 for a line."""
        loops, count = [], ctypes.c_size_t()
        for index in range(self._loop_count):
            first = _api.limn_outline_loop(self._handle, index, ctypes.byref(count))
            loops.append(copy_vertices(first, count.value))
        return loops

    @property
    def nan_place(self) -> tuple[float, float] | None:
        """A point where the field was NaN, if that may have hidden a part of the shape."""
        place = _api.limn_vec2()
        return (place.x, place.y) if _api.limn_outline_nan_place(self._handle, place) else None

    def flatten(self) -> Outline:
        """A copy with lines in place of the arcs, within the tolerance."""
        return Outline(run(_api.limn_outline_flatten, self._handle))

    @property
    def __geo_interface__(self) -> dict[str, Any]:
        """A GeoJSON Polygon if it has one part, or else a MultiPolygon."""
        flat = self.flatten()
        rings = [[(x, y) for x, y, _ in [*loop.tolist(), loop[0].tolist()]] for loop in flat.loops]
        parents = (ctypes.c_ssize_t * len(rings))()  # so that SIZE_MAX reads as -1
        run(_api.limn_outline_parents, flat._handle, parents)

        def is_hole(loop: int) -> bool:
            depth = 0
            while (loop := parents[loop]) >= 0:
                depth += 1
            return depth % 2 == 1

        parts = {loop: [ring] for loop, ring in enumerate(rings) if not is_hole(loop)}
        for loop, ring in enumerate(rings):
            if loop not in parts:
                parts[parents[loop]].append(ring)
        polygons = list(parts.values())
        if len(polygons) == 1:
            return {"type": "Polygon", "coordinates": polygons[0]}
        return {"type": "MultiPolygon", "coordinates": polygons}

    def nearest(self, x: float, y: float) -> Nearest:
        return record(Nearest, _api.limn_outline_nearest(self._handle, x, y))

    def shape(self) -> limn.Shape:
        """The true distance to the outline, as a shape."""
        return limn.Shape(checked(_api.limn_outline_shape, SCENE, self._handle))

    def save(self, path: FileName, unit: _api.Unit = "none") -> None:
        """Writes an .svg or a .dxf file, in which one of the outline's units is `unit`."""
        savers = {".svg": _api.limn_outline_save_svg, ".dxf": _api.limn_outline_save_dxf}
        run(by_extension(path, savers), self._handle, unit, path)

    def bake(
        self,
        width: int,
        height: int,
        view: Sequence[float],
        *,
        format: _api.BakeFormat = "pfm",
        range: float = 8,
        progress: Progress | None = None,
    ) -> NDArray[Any]:
        """The true distance at each pixel: floats, or RGBA bytes for a format such as "msdf"."""
        frame = options(_api.limn_frame, width=width, height=height, view=view)
        baking = options(_api.limn_baking, format=format, range=range)
        pixels = pixels_for(width, height, "rgba8", None)
        bake = _api.limn_outline_bake_pixels
        if format == "pfm":
            pixels, bake = pixels.view(np.float32)[..., 0], _api.limn_outline_bake

        def work(watch: Watch) -> None:
            fill(baking, **Reporter(watch).members)
            bake(self._handle, frame, baking, pixels, pixels.strides[0])

        run_watched(work, progress)
        return pixels

    def _repr_png_(self) -> bytes:
        return self.shape()._repr_png_()
