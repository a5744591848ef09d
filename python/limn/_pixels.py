"""NumPy arrays as rows of pixels: those that limn draws in, and textures."""

import os
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _api
from ._calls import run
from ._errors import refusal
from ._ffi import FileName, options

_WIDE_FORMATS: dict[_api.Format, type[Any]] = {"rgba16": np.uint16, "rgba32f": np.float32}


def format_of(pixels: NDArray[Any]) -> _api.Format:
    for format, dtype in _WIDE_FORMATS.items():
        if pixels.dtype == dtype:
            return format
    return "a8" if pixels.ndim == 2 else "rgba8"


def pixels_for(
    width: int, height: int, format: _api.Format, out: NDArray[Any] | None
) -> NDArray[Any]:
    """A new array, or `out` if the library can safely write those pixels into it."""
    # The library refuses a side that is out of range, with a better message than NumPy's.
    sides = [side if 0 <= side <= _api.MAX_SIDE else 1 for side in (height, width)]
    shape = tuple(sides if format == "a8" else [*sides, 4])
    dtype = np.dtype(_WIDE_FORMATS.get(format, np.uint8))
    if out is None:
        return np.zeros(shape, dtype)
    if out.shape != shape or out.dtype != dtype:
        raise refusal(f"out must be {dtype} of shape {shape}, but is {out.dtype} of {out.shape}")
    if not (out.flags.writeable and out.flags.aligned and out[:1].flags.c_contiguous):
        raise refusal("out must be writeable and aligned, with no gaps within a row")
    return out


def _as_rgba(pixels: NDArray[Any]) -> NDArray[Any]:
    is_float = pixels.dtype.kind == "f"
    if not is_float and pixels.dtype not in (np.uint8, np.uint16):
        raise refusal(f"a texture must be uint8, uint16 or floats, but is {pixels.dtype}")
    if pixels.ndim == 2:
        pixels = pixels[..., None]
    if pixels.ndim != 3 or pixels.shape[2] not in (1, 3, 4):
        raise refusal(f"a texture must be rows of grey, RGB or RGBA, but is {pixels.shape}")
    opaque = 1 if is_float else np.iinfo(pixels.dtype).max
    rgba = np.full((*pixels.shape[:2], 4), opaque, np.float32 if is_float else pixels.dtype)
    rgba[..., : max(pixels.shape[2], 3)] = pixels
    return rgba


class Texture:
    """An image for a shader's sampler: a picture file, or a copy of an array, top row first."""

    def __init__(
        self,
        source: FileName | ArrayLike,
        *,
        filter: _api.Filter = "linear",
        wrap: _api.Wrap = "repeat",
        flip: bool = True,
        srgb: bool = False,
    ) -> None:
        flags = (0 if flip else _api.TEXTURE_NO_FLIP) | (_api.TEXTURE_SRGB if srgb else 0)
        sampling = options(_api.limn_texture_options, filter=filter, wrap=wrap, flags=flags)
        if isinstance(source, (str, os.PathLike)):
            self._handle = run(_api.limn_texture_load, source, sampling)
        else:
            rgba = _as_rgba(np.asarray(source))
            height, width = rgba.shape[:2]
            self._handle = _api.limn_texture_create_from(
                rgba, format_of(rgba), width, height, rgba.strides[0], sampling
            )
