"""Objects keep alive what they need, and nothing else."""

import copy
import gc
import os
import unittest
import weakref
from pathlib import Path

from support import Case

import numpy as np

import limn
from limn._ffi import Handle
from limn._terms import Term


def count_objects() -> int:
    return sum(isinstance(thing, (Handle, Term)) for thing in gc.get_objects())


def use_everything(size: float) -> None:
    shape = limn.circle(limn.parameter("r", size)) - limn.text("a") - limn.Pen("M0 0H1V1z").fill()
    shape.distance(0, 0, values={"r": 2})
    shape.trace(tolerance=0.05).__geo_interface__
    scene = limn.Scene()
    scene.fill(shape | limn.Shader(expression="length(p) - 1.").shape(), "red")
    scene.render(8, 8)
    scene.glsl()
    (~shape).render(8, 8)  # finding its bounds raises an error
    limn.Sheet().add(shape, tolerance=0.05)
    atlas = limn.Atlas(em=8)
    atlas.add_text("a")
    atlas.bake()


class Lifetimes(Case):
    def test_a_shape_outlives_all_that_it_was_made_from(self) -> None:
        Path("a.glsl").write_text("float sdf(vec2 p) { return length(p - vec2(20, 0)) - 2.; }")
        limn.circle(1).save("a.png", 32, 32)
        parts = [
            limn.Shader("a.glsl").shape(),
            limn.Artwork("a.png").translate(0, 20),
            limn.text("I", font=limn.Font("DejaVu Sans")),
            limn.Sheet().add(limn.circle(3)).outline.shape().translate(-20, 0),
        ]
        shape = limn.union_all(parts)
        del parts
        os.remove("a.glsl")
        os.remove("a.png")
        gc.collect()
        use_everything(1)  # which would reuse freed memory
        np.testing.assert_allclose(shape.distance([20, -20], 0), [-2, -3], atol=1e-3)
        self.assertTrue(shape.inside([[0.15, 0.3], [0.2, 20.2]]).all())

    def test_all_is_released_without_the_garbage_collector(self) -> None:
        use_everything(1)
        gc.collect()
        gc.disable()
        self.addCleanup(gc.enable)
        before = count_objects()
        use_everything(2)
        self.assertEqual(count_objects(), before)

    def test_a_shape_does_not_keep_the_programs_of_its_parts(self) -> None:
        part = limn.circle(1)
        part.distance(0, 0)
        program, whole = weakref.ref(part._source().handle), part.grow(1)
        del part
        self.assertIsNone(program())
        self.assertEqual(whole.distance(0, 0), -2)

    def test_a_copy_cannot_release_an_object_twice(self) -> None:
        with self.assertRaisesRegex(TypeError, "cannot be copied"):
            copy.deepcopy(limn.Pen())

    def test_a_forked_process_can_draw(self) -> None:
        disc, engine = limn.circle(1), limn.Engine(threads=3)
        expected = disc.render(256, 256, engine=engine)
        if (child := os.fork()) == 0:
            try:
                os._exit(int((disc.render(256, 256, engine=engine) != expected).any()))
            finally:
                os._exit(2)
        self.assertEqual(os.waitpid(child, 0)[1], 0)


if __name__ == "__main__":
    unittest.main()
