"""What every picture can do: draw itself in an array, a file or a notebook, or become GLSL."""

from __future__ import annotations

import abc
import ctypes
import pathlib
import tempfile
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _api
from ._calls import Progress, Watch, run_watched
from ._engine import Engine, default_engine
from ._ffi import FileName, Handle, decode, fill, options
from ._pixels import format_of, pixels_for
from ._sources import Compiled, Source
from ._values import Parameter, Values

NOTEBOOK_SIZE = (480, 360)


class Bounds(NamedTuple):
    """A rectangle, from its least x and y to its greatest."""

    x0: float
    y0: float
    x1: float
    y1: float


def png_of(save: Callable[[pathlib.Path], None]) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        path = pathlib.Path(folder, "picture.png")
        save(path)
        return path.read_bytes()


class Picture(abc.ABC):
    """A Shape, a Scene, a Shader or a Program. docs/python.md describes the arguments."""

    @abc.abstractmethod
    def _source(self) -> Source:
        """Compiles it, if that is still to be done."""

    def _default_view(self, time: float, values: Values | None) -> Sequence[float] | None:
        return None

    @property
    def parameters(self) -> list[Parameter]:
        """What `values` can name."""
        return self._source().parameters()

    def _frame(
        self, view: Sequence[float] | None, time: float, values: Values | None, **members: Any
    ) -> _api.limn_frame:
        view = self._default_view(time, values) if view is None else view
        return options(_api.limn_frame, view=view, time=time, **members)

    def _draw(
        self,
        draw: Callable[[Handle, Handle | int], object],
        frame: _api.limn_frame,
        values: Values | None,
        engine: Engine | None,
        progress: Progress | None,
    ) -> None:
        source, chosen = self._source(), engine or default_engine()

        def work(watch: Watch) -> None:
            with chosen._use(watch) as handle, source.seek(handle, frame, values) as program:
                draw(handle, program)

        run_watched(work, progress)

    def render(
        self,
        width: int,
        height: int,
        *,
        view: Sequence[float] | None = None,
        time: float = 0,
        index: int = 0,
        rate: float = 60,
        samples: int = 1,
        shutter: float = 0,
        region: Sequence[int] | None = None,
        values: Values | None = None,
        format: _api.Format | None = None,
        out: NDArray[Any] | None = None,
        over: bool = False,
        engine: Engine | None = None,
        progress: Progress | None = None,
    ) -> NDArray[Any]:
        """Draws rows of pixels, top first, in a new array or in `out`, and returns that array."""
        if out is not None and not isinstance(out, np.ndarray):
            raise TypeError(f"out must be a NumPy array, not {type(out).__name__}")
        frame = self._frame(view, time, values, index=index, rate=rate, shutter=shutter)
        fill(frame, width=width, height=height, samples=samples, region=region)
        format = format or ("rgba8" if out is None else format_of(out))
        flags = _api.TARGET_OVER if over else 0
        target = options(_api.limn_target, format=format, flags=flags)
        part = frame.region
        pixels = pixels_for(part.width or frame.width, part.height or frame.height, format, out)
        fill(target, pixels=pixels, stride=pixels.strides[0] if len(pixels) > 1 else pixels.nbytes)

        def draw(engine: Handle, program: Handle | int) -> None:
            _api.limn_engine_draw(engine, program, frame, target)

        self._draw(draw, frame, values, engine, progress)
        return pixels

    def save(
        self,
        path: FileName,
        width: int = 800,
        height: int = 600,
        *,
        view: Sequence[float] | None = None,
        time: float = 0,
        index: int = 0,
        rate: float = 60,
        samples: int = 1,
        shutter: float = 0,
        region: Sequence[int] | None = None,
        values: Values | None = None,
        depth: int = 0,
        quality: int = 0,
        dpi: float = 0,
        engine: Engine | None = None,
        progress: Progress | None = None,
    ) -> None:
        """Draws a .png, a .jpg or an .exr file, which appears whole or not at all."""
        frame = self._frame(view, time, values, index=index, rate=rate, shutter=shutter)
        fill(frame, width=width, height=height, samples=samples, region=region)
        saving = options(_api.limn_saving, depth=depth, quality=quality, dpi=dpi)

        def draw(engine: Handle, program: Handle | int) -> None:
            _api.limn_engine_save(engine, program, frame, saving, path)

        self._draw(draw, frame, values, engine, progress)

    def glsl(self, *, view: Sequence[float] | None = None, values: Values | None = None) -> str:
        """The picture as a GLSL ES 3.00 fragment shader. Of several passes, it is the last."""
        frame = self._frame(view, 0, values, width=NOTEBOOK_SIZE[0], height=NOTEBOOK_SIZE[1])
        texts: list[Handle] = []

        def write(engine: Handle, program: Handle | int) -> None:
            texts.append(_api.limn_program_glsl(program, frame))

        self._draw(write, frame, values, None, None)
        return decode(ctypes.string_at(texts[0].address))

    def _repr_png_(self) -> bytes:
        return png_of(lambda path: self.save(path, *NOTEBOOK_SIZE))


class Program(Picture):
    """A compiled picture. It never changes, so threads may draw it at the same time."""

    def __init__(self, compiled: Compiled, view: Sequence[float] | None = None) -> None:
        self._compiled, self._view = compiled, view

    def _source(self) -> Compiled:
        return self._compiled

    def _default_view(self, time: float, values: Values | None) -> Sequence[float] | None:
        return self._view
