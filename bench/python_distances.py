#!/usr/bin/python3
"""Prints the processor time of a million distances from Python, as a multiple of that from C.

C's time is that of a loop that converts the points, if they need it, and of one query. It writes
into arrays that it has used before, while Python's time includes making them.
"""

import ctypes
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

import limn

HERE = Path(__file__).resolve().parent
ROUNDS = 31


def load_c_side() -> ctypes.CDLL:
    with tempfile.TemporaryDirectory() as folder:
        core = next(Path(limn.__file__).parent.glob("liblimn.so*"))
        flags = ["-O2", "-shared", "-fPIC", f"-I{HERE.parent}/include", f"-o{folder}/side.so"]
        subprocess.check_call(["cc", *flags, HERE / "python_distances.c", core])
        side = ctypes.CDLL(f"{folder}/side.so")
    side.washer_query.restype = ctypes.c_void_p
    return side


def seconds_for(function: Callable[..., object], *arguments: object) -> float:
    start = time.process_time()
    function(*arguments)
    return time.process_time() - start


def address(array: NDArray[Any]) -> ctypes.c_void_p:
    return ctypes.c_void_p(array.ctypes.data)


def compare(side: ctypes.CDLL, holes: int) -> None:
    shape, query = limn.circle(10) - limn.circle(5), ctypes.c_void_p(side.washer_query(holes))
    for i in range(holes):
        shape -= limn.circle(0.5).translate(7.5, 0).rotate(i)
    doubles = np.random.default_rng(1).uniform(-12, 12, (1_000_000, 2))
    floats, answers = doubles.astype(np.float32), np.ones(len(doubles), np.float32)
    count = ctypes.c_size_t(len(floats))
    asking = (side.limn_query_distances, query, address(floats), count, address(answers), None)
    forms: dict[str, list[Any]] = {
        "float32 pairs": [floats],
        "float64 pairs": [doubles],
        "float32 x and y": list(floats.T.copy()),
        "float64 x and y": list(doubles.T.copy()),
    }
    for name, points in forms.items():
        x, y = points if len(points) == 2 else points[0].T
        pair = side.pair_double if x.itemsize == 8 else side.pair_float
        step = ctypes.c_size_t(x.strides[0] // x.itemsize)
        pairing = (pair, address(x), address(y), step, count, address(floats))
        rounds = [
            (
                0 if points[0] is floats else seconds_for(*pairing),
                seconds_for(*asking),
                seconds_for(shape.distance, *points),
            )
            for _ in range(ROUNDS)
        ]
        assert np.array_equal(shape.distance(*points), answers)
        converting, c, python = 1e3 * np.median(rounds, axis=0)
        print(
            f"{holes:2} holes, {name:15} C {converting:.2f} + {c:5.2f} ms, Python {python:5.2f} ms,"
            f" ratio {python / (converting + c):.2f} ({python / c:.2f} to the query alone)"
        )


if __name__ == "__main__":
    c_side = load_c_side()
    compare(c_side, 0)
    compare(c_side, 20)
