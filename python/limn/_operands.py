"""Fields and colours, and what else a function of the catalogue accepts in their place."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

import limn

from . import _api
from ._errors import refusal
from ._terms import SCENE, Term, Varying, checked


class Field:
    """A value at each point of the plane: a Shape or a Number. It never changes."""

    __array_ufunc__ = None  # NumPy's scalars then leave the operators to us

    def __init__(self, term: Term) -> None:
        self._term = term

    def __copy__(self) -> Any:
        return self

    def __deepcopy__(self, memo: object) -> Any:
        return self


class Color:
    """A colour, which may vary from point to point. It never changes."""

    def __init__(self, term: Term) -> None:
        self._term = term


Numeric = float | Field
ColorLike = Color | str | Sequence[float]


def field_term(name: str, value: Field) -> Term:
    if not isinstance(value, Field):
        raise TypeError(f"{name} must be a Shape or a Number, not {type(value).__name__}")
    return value._term


def number_term(name: str, value: Numeric) -> Term:
    if isinstance(value, Field) or not hasattr(value, "__float__"):
        return field_term(name, value)  # type: ignore[arg-type]
    return checked(_api.limn_constant, SCENE, value)


def may_vary(value: Numeric) -> float | Varying:
    return Varying(value._term) if isinstance(value, Field) else value


def _channels_of(name: str, text: str) -> list[float]:
    if not re.fullmatch(r"#([0-9a-fA-F]{3,4}|[0-9a-fA-F]{6}|[0-9a-fA-F]{8})", text):
        raise refusal(f"{name} is {text!r}, which is neither '#rrggbb' nor one of limn's colours")
    digits = text[1:] if len(text) > 5 else "".join(2 * digit for digit in text[1:])
    return [byte / 255 for byte in bytes.fromhex(digits)]


def color_term(name: str, value: ColorLike) -> Term:
    if isinstance(value, str):
        named = vars(limn).get(value.upper())
        value = named if isinstance(named, Color) else _channels_of(name, value)
    if isinstance(value, Color):
        return value._term
    if not hasattr(value, "__len__") or len(value) not in (3, 4):
        raise TypeError(f"{name} must be a Color, a string, or 3 or 4 numbers from 0 to 1")
    return Term(_api.limn_rgb if len(value) == 3 else _api.limn_rgba, *value)


def packed_color(name: str, value: ColorLike) -> int:
    """A plain colour as 0xRRGGBB."""
    term = color_term(name, value)
    if not term.is_plain_color:
        raise refusal(f"{name} must be the same at every point")
    color = getattr(_api, term.function)(*term.arguments)
    channels = (color.red, color.green, color.blue)
    if not all(0 <= channel <= 1 for channel in channels):
        raise refusal(f"the channels of {name} must be from 0 to 1")
    return int.from_bytes(bytes(round(255 * channel) for channel in channels), "big")


def field_array(name: str, values: Iterable[Field]) -> tuple[list[Term], int]:
    terms = [field_term(f"each of the {name}", value) for value in values]
    return terms, len(terms)


def point_array(name: str, values: ArrayLike) -> tuple[NDArray[np.float32], int]:
    points = np.array(values, np.float32, order="C")
    if points.size and (points.ndim != 2 or points.shape[1] != 2):
        raise refusal(f"{name} must be pairs of x and y, but has the shape {points.shape}")
    return points, points.size // 2
