"""Fonts, and text as shapes."""

import ctypes
import functools
import os
from typing import NamedTuple

from . import _api
from ._calls import run, run_locked
from ._ffi import FileName, options, record
from ._path import Path
from ._shape import Shape
from ._terms import SCENE, checked


class FontMetrics(NamedTuple):
    """In ems from the baseline. `descent` is the depth below it."""

    ascent: float
    descent: float
    line_height: float
    cap_height: float
    x_height: float


def _typesetting(
    align: _api.Align, anchor: _api.Anchor, letter_spacing: float, line_height: float
) -> _api.limn_typesetting:
    spacing = {"letter_spacing": letter_spacing, "line_height": line_height}
    return options(_api.limn_typesetting, align=align, anchor=anchor, **spacing)


class Font:
    """A Fontconfig pattern such as "Roboto:bold", a file, or else the system's sans-serif."""

    def __init__(self, name: FileName | None = None) -> None:
        self._handle = run(_api.limn_font_open, name)
        self.metrics = record(FontMetrics, _api.limn_font_measures(self._handle)[0])

    def path(
        self,
        text: str,
        *,
        align: _api.Align = "left",
        anchor: _api.Anchor = "baseline",
        letter_spacing: float = 0,
        line_height: float = 0,
    ) -> Path:
        """The text as one path, in which an em is 1 and y is up. It is the best to cut."""
        typesetting = _typesetting(align, anchor, letter_spacing, line_height)
        return Path(run_locked(self._handle, _api.limn_text_path, text, typesetting))

    def advance(self, text: str, *, letter_spacing: float = 0) -> float:
        """The width of the longest line, in ems."""
        width = ctypes.c_double()
        typesetting = options(_api.limn_typesetting, letter_spacing=letter_spacing)
        self._handle.call(_api.limn_text_advance, text, typesetting, ctypes.byref(width))
        return width.value


_recent_font = functools.lru_cache(maxsize=8)(Font)


def font_of(font: Font | FileName | None) -> Font:
    if isinstance(font, Font):
        return font
    return _recent_font(None if font is None else os.fspath(font))


def text(
    text: str,
    size: float = 1,
    x: float = 0,
    y: float = 0,
    *,
    font: Font | FileName | None = None,
    align: _api.Align = "left",
    anchor: _api.Anchor = "baseline",
    letter_spacing: float = 0,
    line_height: float = 0,
) -> Shape:
    """Text whose em is `size`, with its origin at (x, y). It is upright in any scene."""
    typesetting = _typesetting(align, anchor, letter_spacing, line_height)
    handle = font_of(font)._handle
    return Shape(checked(_api.limn_text_shape, SCENE, handle, text, size, x, y, typesetting))
