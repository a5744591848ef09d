#!/usr/bin/env python3
"""Prints the constants of src/graph/transcendental.h.

Each polynomial is a minimax fit, by Remez's exchange on a grid.
"""

import itertools
import math
import struct
from typing import Callable, NamedTuple

GRID = 4000
LARGEST_REST = 1.616  # of an angle up to 2^20, after a float's estimate of its half turns


class Sample(NamedTuple):
    """The polynomial at x should be `value`, and its error there counts `weight` times."""

    x: float
    value: float
    weight: float


def to_float(value: float) -> float:
    return float(struct.unpack("f", struct.pack("f", value))[0])


def solve(rows: list[list[float]]) -> list[float]:
    """Gauss-Jordan elimination, on rows that end with their right-hand side."""
    for i in range(len(rows)):
        rows[i:] = sorted(rows[i:], key=lambda row: -abs(row[i]))
        pivot = [cell / rows[i][i] for cell in rows[i]]
        rows = [[cell - row[i] * p for cell, p in zip(row, pivot)] for row in rows]
        rows[i] = pivot
    return [row[-1] for row in rows]


def error(coefficients: list[float], sample: Sample) -> float:
    value = sum(c * sample.x**power for power, c in enumerate(coefficients))
    return (value - sample.value) * sample.weight


def extremes(coefficients: list[float], samples: list[Sample], count: int) -> list[Sample]:
    """The worst sample of each run of errors with one sign."""

    def size(sample: Sample) -> float:
        return abs(error(coefficients, sample))

    runs = itertools.groupby(samples, lambda sample: error(coefficients, sample) > 0)
    worst = [max(run, key=size) for _, run in runs]
    while len(worst) > count:
        worst.pop(0 if size(worst[0]) < size(worst[-1]) else -1)
    return worst


def remez(samples: list[Sample], count: int) -> list[float]:
    nodes = [samples[len(samples) * (i + 1) // (count + 2)] for i in range(count + 1)]
    for _ in range(20):
        rows = [
            [s.x**power for power in range(count)] + [(-1.0) ** i / s.weight, s.value]
            for i, s in enumerate(nodes)
        ]
        coefficients = solve(rows)[:-1]
        nodes = extremes(coefficients, samples, count + 1)
    return coefficients


def rounded_fit(samples: list[Sample], count: int) -> list[float]:
    """Where x keeps one sign, the later terms are fitted again to make up for each rounding."""
    coefficients = [to_float(c) for c in remez(samples, count)]
    if count == 1 or samples[0].x < 0:
        return coefficients
    rest = [Sample(x, (value - coefficients[0]) / x, weight * x) for x, value, weight in samples]
    return coefficients[:1] + rounded_fit(rest, count - 1)


def fit(name: str, count: int, low: float, high: float, at: Callable[[float], Sample]) -> None:
    samples = [at(low + (high - low) * (i + 0.5) / GRID) for i in range(GRID)]
    coefficients = rounded_fit(samples, count)
    worst = max(abs(error(coefficients, sample)) for sample in samples)
    print(f"{name}, within {worst:.2g}:", ", ".join(f"{c:.9g}f" for c in coefficients))


def odd(function: Callable[[float], float]) -> Callable[[float], Sample]:
    """For x + x^3 P(x^2), by relative error."""
    return lambda x: Sample(x * x, (function(x) - x) / x**3, x**3 / function(x))


def cos(x: float) -> Sample:
    """For 1 + x^2 P(x^2), by absolute error."""
    return Sample(x * x, (math.cos(x) - 1) / x**2, x * x)


def acos(x: float) -> Sample:
    """For sqrt(1 - x) (pi / 2 + x P(x)), by relative error."""
    value = math.acos(x) / math.sqrt(1 - x)
    return Sample(x, (value - to_float(math.pi / 2)) / x, x / value)


def exp2(x: float) -> Sample:
    """For 1 + x P(x), by relative error. The weight near 1 makes it meet the next octave."""
    return Sample(x, (2**x - 1) / x, x / 2**x * (30 if x > 1 - 1 / GRID else 1))


def log2(x: float) -> Sample:
    """For log2(1 + x) as x P(x), by relative error."""
    value = math.log1p(x) / math.log(2) / x
    return Sample(x, value, 1 / value)


def turns_per_radian(bits: int) -> int:
    """The first bits of 1 / (2 pi), by Machin's formula."""
    one = 1 << 2 * bits

    def arccot(n: int) -> int:
        return sum((-1) ** k * (one // n ** (2 * k + 1) // (2 * k + 1)) for k in range(bits))

    return (one << bits) // (32 * arccot(5) - 8 * arccot(239))


def main() -> None:
    fit("sin", 4, 0, LARGEST_REST, odd(math.sin))
    fit("cos", 5, 0, LARGEST_REST, cos)
    fit("asin", 5, 0, 0.5, odd(math.asin))
    fit("acos", 7, 0, 1, acos)
    fit("atan", 8, 0, 1, odd(math.atan))
    fit("exp2", 5, 0, 1, exp2)
    fit("log2", 9, math.sqrt(0.5) - 1, math.sqrt(2) - 1, log2)
    words = struct.unpack(">8I", turns_per_radian(224).to_bytes(32, "big"))
    print("1 / (2 pi):", ", ".join(f"{word:#010x}" for word in words))


if __name__ == "__main__":
    main()
