"""A field's values at arrays of points, through points.c."""

import contextlib
import ctypes
import math
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _api
from ._calls import Watch, run_watched
from ._errors import refusal
from ._ffi import Function, Handle, record
from ._picture import Bounds
from ._values import Values, field_frame

_FEW_POINTS = 1024  # These are one batch, which cannot be cancelled, so they need no thread.


class Question(NamedTuple):
    number: int
    dtype: type[Any]
    shape: tuple[int, ...]  # of one point's answer


DISTANCE = Question(0, np.float32, ())
INSIDE = Question(1, np.bool_, ())
GRADIENT = Question(2, np.float32, (2,))

_answer: Function[bool] = Function(
    "limn_python_answer",
    ctypes.c_bool,
    [("query", ctypes.c_void_p), ("asked", ctypes.c_int)]
    + [(name, ctypes.c_void_p) for name in ("points", "answers", "watch")],
    error_type=_api.limn_error,
)


def _coordinates(x: ArrayLike, y: ArrayLike | None) -> list[NDArray[Any]]:
    """x and y with one shape, and as floats or doubles. They are copied only if they must be."""
    arrays = [np.asarray(x)] if y is None else [np.asarray(x), np.asarray(y)]
    if any(array.dtype.kind not in "fiu" for array in arrays):
        raise TypeError("points must be real numbers")
    dtype = np.float64 if all(array.dtype == np.float64 for array in arrays) else np.float32
    arrays = [array.astype(dtype, copy=not array.flags.aligned) for array in arrays]
    if y is not None:
        return arrays if arrays[0].shape == arrays[1].shape else list(np.broadcast_arrays(*arrays))
    if arrays[0].shape[-1:] != (2,):
        raise refusal(f"points must be pairs of x and y, but have the shape {arrays[0].shape}")
    return [arrays[0][..., 0], arrays[0][..., 1]]


class _Points(ctypes.Structure):
    _fields_ = [
        ("x", ctypes.c_void_p),
        ("y", ctypes.c_void_p),
        ("x_step", ctypes.c_ssize_t),
        ("y_step", ctypes.c_ssize_t),
        ("count", ctypes.c_size_t),
        ("is_double", ctypes.c_bool),
    ]

    def __init__(self, x: NDArray[Any], y: NDArray[Any]) -> None:
        x, y = self._owners = x.reshape(-1), y.reshape(-1)
        steps = (x.strides[0] // x.itemsize, y.strides[0] // y.itemsize)
        super().__init__(x.ctypes.data, y.ctypes.data, *steps, x.size, x.itemsize == 8)


class Query:
    """A limn_query, which learns from call to call which shapes matter where."""

    def __init__(self, program: Handle) -> None:
        self._program, self._handle = program, _api.limn_query_create(program, None)
        self._time: float | None = 0  # of its frame, or None if that has values

    @contextlib.contextmanager
    def _at(self, time: float, values: Values | None) -> Iterator[Handle]:
        with self._handle.lock:
            if values or time != self._time:
                frame = field_frame(self._program, None, time, values)
                _api.limn_query_set_frame(self._handle, frame)
                self._time = None if values else time
            yield self._handle

    def answer(
        self, asked: Question, x: ArrayLike, y: ArrayLike | None, time: float, values: Values | None
    ) -> Any:
        """An array with an answer for each point. One point's number is a plain Python one."""
        x, y = _coordinates(x, y)
        points, answers = _Points(x, y), np.empty(x.shape + asked.shape, asked.dtype)

        def work(watch: Watch) -> None:
            with self._at(time, values) as query:
                _answer(query, asked.number, points, answers, watch)

        if x.size <= _FEW_POINTS:
            work(Watch())
        else:
            run_watched(work, None)
        return answers if answers.ndim else answers.item()

    def distance(
        self, x: ArrayLike, y: ArrayLike | None, time: float, values: Values | None
    ) -> Any:
        """As answer(), and quicker for one point, as in a loop."""
        if isinstance(x, (int, float)) and isinstance(y, (int, float)):
            with self._at(time, values) as query:
                distance = _api.limn_query_distance.raw(query, x, y)
            if not math.isnan(distance):  # which may be a failure, whose cause answer() raises
                return distance
        return self.answer(DISTANCE, x, y, time, values)

    def bounds(self, time: float, values: Values | None) -> Bounds:
        def find(watch: object) -> Bounds:
            bounds = _api.limn_bounds()
            with self._at(time, values) as query:
                _api.limn_query_bounds(query, bounds)
            return record(Bounds, bounds)

        return run_watched(find, None)
