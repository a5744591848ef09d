"""Building shapes, and asking for their distances."""

import math
import pickle
import unittest
from collections.abc import Callable
from pathlib import Path
from typing import Any, cast

from support import Case

import numpy as np
from numpy.testing import assert_allclose, assert_array_equal

import limn

POINTS = np.random.default_rng(1).uniform(-3, 3, (100_000, 2))
X, Y = POINTS.T
ANY: Any = limn  # for calls whose types are wrong on purpose


class Shapes(Case):
    def test_operators_are_the_booleans(self) -> None:
        a, b = limn.circle(2), limn.circle(1).translate(1.5, 0)
        in_a, in_b = a.inside(POINTS), b.inside(POINTS)
        assert_allclose(b.distance(POINTS), np.hypot(X - 1.5, Y) - 1, atol=1e-5)
        assert_array_equal((a | b).inside(POINTS), in_a | in_b)
        assert_array_equal((a & b).inside(POINTS), in_a & in_b)
        assert_array_equal((a - b).inside(POINTS), in_a & ~in_b)
        assert_array_equal((a ^ b).inside(POINTS), in_a ^ in_b)
        assert_array_equal((~a).inside(POINTS), ~in_a)
        assert_array_equal(limn.union_all(iter([a, b])).inside(POINTS), in_a | in_b)

    def test_points_come_in_any_layout(self) -> None:
        disc, expected = limn.circle(1), np.hypot(X, Y) - 1
        self.assertIs(type(disc.distance(3, 4)), float)
        self.assertIs(disc.inside(0, 0), True)
        for points in (POINTS.astype(np.float32), POINTS.astype(">f4"), np.asfortranarray(POINTS)):
            assert_allclose(disc.distance(points), expected, atol=1e-5)
        assert_allclose(disc.distance(POINTS[::-3]), expected[::-3], atol=1e-5)
        assert_allclose(disc.distance(X, Y), expected, atol=1e-5)
        assert_allclose(disc.distance([0, 3], [[0], [4]]), [[-1, 2], [3, 4]])
        self.assertEqual(disc.distance(POINTS.reshape(10, -1, 2)).shape, (10, 10_000))
        self.assertEqual(disc.distance(np.empty((0, 2))).shape, (0,))
        assert_allclose(disc.gradient(3, 4), [0.6, 0.8], atol=1e-6)
        assert_allclose(disc.gradient(POINTS), POINTS / np.hypot(X, Y)[:, None], atol=1e-5)

    def test_numbers_are_formulas(self) -> None:
        x, y = limn.x(), limn.y()
        two, three = cast(list[float], [np.float32(2), np.float64(3)])
        formula = (1 - x) * two + three * abs(y) / 4 - limn.sin(-x) % 2
        expected = (1 - X) * 2 + 3 * abs(Y) / 4 - np.sin(-X) % 2
        assert_allclose(formula.as_shape().distance(POINTS), expected, atol=1e-4)

    def test_values_and_the_time_hold_for_one_call(self) -> None:
        pulse = limn.circle(limn.parameter("r", 1)).translate(limn.time(), 0)
        self.assertEqual(pulse.distance(0, 0, values={"r": 3}), -3)
        self.assertEqual(pulse.distance(0, 0), -1)
        self.assertEqual(pulse.distance(0, 0, time=5), 4)
        self.assertEqual(pulse.distance(0, 0), -1)
        assert_allclose(pulse.bounds(time=2, values={"r": 2}), (0, -2, 4, 2), atol=0.02)
        self.assertIn("r", [parameter.name for parameter in pulse.parameters])

    def test_a_shape_may_be_deeper_than_pythons_stack(self) -> None:
        shape = limn.circle(1)
        for _ in range(3000):
            shape = shape.grow(1)
        self.assertEqual(shape.distance(0, 0), -3001)

    def test_a_polygon_copies_its_vertices_and_can_be_pickled(self) -> None:
        vertices = np.array([[0, 0], [4, 0], [0, 3]], np.float32)
        triangle = limn.polygon(vertices)
        vertices[:] = 0
        self.assertAlmostEqual(triangle.distance(1, 1), -1, places=5)
        self.assertAlmostEqual(pickle.loads(pickle.dumps(triangle)).distance(-2, 1), 2, places=5)

    def test_paths_text_files_and_shaders_are_shapes(self) -> None:
        square = limn.Pen().move_to(0, 0).line_to(2, 0).line_to(2, 2).line_to(0, 2).close().fill()
        self.assertAlmostEqual(square.transform((2, 0, 0, 1, 0, 0)).trace().area, 8)
        both = limn.weld([square, limn.Pen("M2 0h2v2H2z").fill()])
        self.assertAlmostEqual(both.distance(2, 1), -1, places=5)
        self.assertAlmostEqual(limn.Pen("M0 0H7").stroke(2, dashes=[1, 2]).trace().area, 6)

        font = limn.Font("DejaVu Sans")
        self.assertEqual(font.path("Bo").trace().holes, 3)
        tall = limn.text("H", 10, 5, 0, font=font, align="right").bounds()
        self.assertAlmostEqual(tall.y1, 10 * font.metrics.cap_height, delta=0.05)
        self.assertTrue(5 - 10 * font.advance("H") < tall.x0 < tall.x1 < 5)

        Path("a.svg").write_text(
            '<svg xmlns="http://www.w3.org/2000/svg" width="9mm" height="9mm" viewBox="0 0 9 9">'
            '<rect width="4" height="2"/><image href="b.png" width="1" height="1"/></svg>'
        )
        with self.assertWarns(limn.LimnWarning):
            artwork = limn.Artwork(Path("a.svg"))
        assert_allclose(artwork.page, (0, 0, 9, 9), atol=1e-4)
        dot = limn.Shader(expression="sdCircle(p, R)", defines={"R": 0.5}).shape()
        self.assertAlmostEqual((artwork - dot.translate(2, 8)).trace().area, 8 - math.pi / 4, 2)

    def test_a_mistake_is_raised_where_it_is_made_and_spoils_nothing(self) -> None:
        disc = limn.circle(1)
        mistakes: list[tuple[type[Exception], str, Callable[[], object]]] = [
            (ValueError, "limn_circle: radius is negative", lambda: limn.circle(-1)),
            (limn.ArgumentError, "x is NaN", lambda: disc.translate(math.nan, 0)),
            (limn.ArgumentError, "sides .* range", lambda: limn.regular_polygon(1, 2**32 + 5)),
            (limn.ArgumentError, "pairs", lambda: limn.polygon([1, 2, 3])),
            (limn.ArgumentError, "pairs", lambda: disc.distance([1, 2, 3])),
            (limn.ArgumentError, "NaN", lambda: disc.distance(math.nan, 0)),
            (limn.ArgumentError, "NUL", lambda: limn.text("a\0b")),
            (limn.ArgumentError, "left, center, right", lambda: ANY.text("a", align="middle")),
            (limn.Error, "nothing", lambda: disc.distance(0, 0, values={"nothing": 1})),
            (limn.Error, "No Such Font", lambda: limn.text("a", font="No Such Font")),
            (OSError, "absent.svg", lambda: limn.Artwork("absent.svg")),
            (limn.EmptyError, ".", lambda: (disc - limn.circle(2)).trace()),
            (limn.EndlessError, ".", lambda: (~disc).bounds()),
            (TypeError, "radius must be a number", lambda: ANY.circle("1")),
            (TypeError, "sides must be an integer", lambda: ANY.regular_polygon(1, 3.5)),
            (TypeError, "b must be a Shape", lambda: ANY.union(disc, limn.RED)),
            (TypeError, "unsupported operand", lambda: ANY.circle(1) - 1),
        ]
        for kind, message, mistake in mistakes:
            with self.subTest(message), self.assertRaisesRegex(kind, message):
                mistake()
        self.assertEqual((disc | limn.circle(2)).distance(0, 0), -2)


if __name__ == "__main__":
    unittest.main()
