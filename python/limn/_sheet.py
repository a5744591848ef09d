"""Sheets: outlines in layers and in the order of work, for a cutter or a plotter."""

import ctypes
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _api
from ._calls import Progress, Reporter, Watch, run_locked, run_watched
from ._ffi import FileName, Handle, fill, listed, options, record
from ._operands import ColorLike, packed_color
from ._outline import Outline, by_extension, copy_vertices, tracing_of
from ._picture import NOTEBOOK_SIZE, Bounds, Program
from ._shape import Shape
from ._sources import Compiled
from ._values import Values


class Finding(NamedTuple):
    """Something that would go wrong in the cut, and where."""

    kind: _api.FindingKind
    x: float
    y: float
    width: float


class Polyline(NamedTuple):
    """Its vertices are rows of x, y and bulge, as those of an outline's loops."""

    vertices: NDArray[np.float64]
    is_closed: bool


class Layer(NamedTuple):
    """`length` is that of the polylines, and `travel` is that of the moves between them."""

    name: str | None
    mode: _api.LayerMode
    color: str  # as "#rrggbb"
    outline: Outline
    polylines: list[Polyline]
    findings: list[Finding]
    length: float
    travel: float


class Sheet:
    """Layers that share one origin and one `scale`, which is the units in one of a shape's.

    The page reaches from the origin to `page`. Without one, a file is as large as its contents.
    """

    def __init__(
        self, unit: _api.Unit = "mm", page: tuple[float, float] = (0, 0), *, scale: float = 1
    ) -> None:
        width, height = page
        self._handle, self._scale = _api.limn_sheet_create(unit, width, height), scale

    def add(
        self,
        shape: Shape,
        name: str | None = None,
        mode: _api.LayerMode = "cut",
        *,
        color: ColorLike | None = None,
        spacing: float = 0,
        angle: float = 0,
        min_width: float = 0,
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
        progress: Progress | None = None,
    ) -> Layer:
        """Traces a shape as the next layer. The options are limn_layer's and Shape.trace()'s."""
        if not isinstance(shape, Shape):
            raise TypeError(f"shape must be a Shape, not {type(shape).__name__}")
        layer = options(_api.limn_layer, name=name, mode=mode, spacing=spacing, angle=angle)
        rgb = None if color is None else packed_color("color", color)
        fill(layer, color=rgb, min_width=min_width)
        tracing = tracing_of(offset, corners, miter_limit, bit, tolerance, level, fill_holes, arcs)
        program, frame = shape._source().handle, shape._field_frame(view, time, values)

        def work(watch: Watch) -> Layer:
            fill(tracing, scale=self._scale, **Reporter(watch).members)
            with self._handle.lock:
                _api.limn_sheet_add(self._handle, program, frame, tracing, layer)
                return self._layer(self._layer_count() - 1)

        return run_watched(work, progress)

    def _layer_count(self) -> int:
        return len(list(listed(_api.limn_sheet_layer, self._handle)))

    def _polyline(self, layer: int, index: int) -> Polyline:
        count, is_closed = ctypes.c_size_t(), ctypes.c_bool()
        first = _api.limn_sheet_polyline(
            self._handle, layer, index, ctypes.byref(count), ctypes.byref(is_closed)
        )
        return Polyline(copy_vertices(first, count.value), is_closed.value)

    def _layer(self, index: int) -> Layer:
        info = _api.limn_sheet_layer(self._handle, index)[0]
        findings = listed(_api.limn_sheet_finding, self._handle, index)
        return record(
            Layer,
            info,
            color=f"#{info.color:06x}",
            outline=Outline(Handle(info.outline, owner=self._handle)),
            polylines=[self._polyline(index, i) for i in range(info.polylines)],
            findings=[record(Finding, finding[0]) for finding in findings],
        )

    @property
    def layers(self) -> list[Layer]:
        with self._handle.lock:
            return [self._layer(index) for index in range(self._layer_count())]

    def save(self, path: FileName) -> None:
        """Writes an .svg or a .dxf file."""
        savers = {".svg": _api.limn_sheet_save_svg, ".dxf": _api.limn_sheet_save_dxf}
        run_locked(self._handle, by_extension(path, savers), path)

    def preview(self, width: int = 800, height: int = 600) -> Program:
        """A picture to draw at this size, with each loose part tinted and each finding ringed."""
        frame = options(_api.limn_frame, width=width, height=height)
        program = run_locked(self._handle, _api.limn_sheet_preview, frame)
        return Program(Compiled(program), record(Bounds, frame.view))

    def _repr_png_(self) -> bytes | None:
        is_empty = not self._handle.call(_api.limn_sheet_layer, 0)
        return None if is_empty else self.preview(*NOTEBOOK_SIZE)._repr_png_()
