"""Atlases: glyphs and icons in one distance texture, for a game engine."""

import ctypes
import pathlib
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _api
from ._calls import Progress, Reporter, Watch, run_watched
from ._errors import EmptyError
from ._ffi import FileName, Function, fill, listed, options, record
from ._outline import by_extension
from ._path import Path
from ._picture import png_of
from ._shape import Shape
from ._text import Font, font_of


class Region(NamedTuple):
    """Pixels, counted from the top left."""

    x: int
    y: int
    width: int
    height: int


class Glyph(NamedTuple):
    """`left` and `top` place the region, in pixels to the right of the origin and above it."""

    character: str
    name: str | None
    advance: float
    region: Region
    left: int
    top: int


class Atlas:
    """Add text and icons, and then read or save the result. It is baked when that is needed."""

    def __init__(
        self,
        format: _api.BakeFormat = "msdf",
        *,
        em: float = 48,
        range: float = 4,
        max_side: int = 4096,
        threads: int = 0,
    ) -> None:
        self._reporter = Reporter()
        chosen = options(_api.limn_atlas_options, format=format, em=em, range=range)
        fill(chosen, max_side=max_side, threads=threads, **self._reporter.members)
        self._handle = _api.limn_atlas_create(chosen)

    def _use(self, work: Callable[[], Any], progress: Progress | None = None) -> Any:
        def locked(watch: Watch) -> Any:
            with self._handle.lock:
                self._reporter.report_to(watch)
                return work()

        return run_watched(locked, progress)

    def _read(self, read: Callable[[], Any], progress: Progress | None = None) -> Any:
        def bake_and_read() -> Any:
            if not _api.limn_atlas_pixels(self._handle):
                _api.limn_atlas_bake(self._handle)
            return read()

        return self._use(bake_and_read, progress)

    def _list(self, function: Function[Any], copy: Callable[[Any], Any]) -> list[Any]:
        return list(self._read(lambda: [copy(item[0]) for item in listed(function, self._handle)]))

    def add_text(self, text: str, font: Font | FileName | None = None) -> None:
        """Adds the characters, with their kerning. Add all of one font's in one call."""
        source = font_of(font)._handle

        def add() -> None:
            with source.lock:
                _api.limn_atlas_add_text(self._handle, source, text)

        self._use(add)

    def add_icon(self, name: str, shape: Shape, box: Sequence[float] | None = None) -> None:
        """The longer side of `box`, or else of the shape's bounds, becomes one em."""
        if not isinstance(shape, Shape):
            raise TypeError(f"shape must be a Shape, not {type(shape).__name__}")
        if isinstance(shape, Path):
            path, bounds = shape._handle, (0, 0, 0, 0) if box is None else box
            self._use(lambda: _api.limn_atlas_add_path(self._handle, name, path, bounds))
        else:
            program = shape._source().handle
            frame = shape._field_frame(shape.bounds() if box is None else box, 0, None)
            self._use(lambda: _api.limn_atlas_add_field(self._handle, name, program, frame))

    def bake(self, *, progress: Progress | None = None) -> None:
        """Packs and draws all that was added, if that is still to be done."""
        self._read(lambda: None, progress)

    @property
    def pixels(self) -> NDArray[np.uint8]:
        """A copy of the texture, as rows of RGBA, top first."""

        def copy() -> NDArray[np.uint8]:
            texture = _api.limn_atlas_pixels(self._handle)[0]
            pixels = np.empty((texture.height, texture.width, 4), np.uint8)
            ctypes.memmove(pixels.ctypes.data, texture.pixels, pixels.nbytes)
            return pixels

        return np.asarray(self._read(copy))

    @property
    def glyphs(self) -> list[Glyph]:
        def copy(glyph: _api.limn_atlas_glyph) -> Glyph:
            region = record(Region, glyph.region)
            return record(Glyph, glyph, character=chr(glyph.character), region=region)

        return self._list(_api.limn_atlas_glyph_at, copy)

    @property
    def kerning(self) -> dict[tuple[str, str], float]:
        """For two characters, the ems that are added to the left one's advance."""

        def copy(pair: _api.limn_kerning) -> tuple[tuple[str, str], float]:
            return (chr(pair.left), chr(pair.right)), pair.advance

        return dict(self._list(_api.limn_atlas_kerning_at, copy))

    @property
    def missing(self) -> str:
        """The characters that none of the fonts has."""
        return "".join(self._list(_api.limn_atlas_missing_at, chr))

    def save(self, path: FileName) -> None:
        """Writes the texture as .png, or the metrics as .json or as BMFont's .fnt or .xml.

        BMFont's files name the texture as a .png of the same name.
        """
        picture = pathlib.PurePath(path).stem + ".png"
        calls: dict[str, tuple[Any, ...]] = {
            ".png": (_api.limn_atlas_save_png,),
            ".json": (_api.limn_atlas_save_json,),
            ".fnt": (_api.limn_atlas_save_fnt, picture, False),
            ".xml": (_api.limn_atlas_save_fnt, picture, True),
        }
        save, *arguments = by_extension(path, calls)
        self._read(lambda: save(self._handle, *arguments, path))

    def _repr_png_(self) -> bytes | None:
        try:
            return png_of(self.save)
        except EmptyError:
            return None
