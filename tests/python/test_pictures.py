"""Paint, shaders, arrays and files."""

import copy
import pickle
import unittest
from pathlib import Path
from typing import Any

from support import Case

import numpy as np
from numpy.testing import assert_allclose, assert_array_equal

import limn

SAMPLING = """uniform sampler2D image; uniform vec2 u_resolution;
void main() { gl_FragColor = texture2D(image, gl_FragCoord.xy / u_resolution); }"""
COUNTING = """void mainImage(out vec4 color, vec2 at) {
    color = texelFetch(iChannel0, ivec2(at), 0) + 1.; }"""


def left_half(color: limn.ColorLike) -> limn.Scene:
    scene = limn.Scene()
    scene.fill(limn.half_plane(1, 0, 0), color)
    return scene


class Pictures(Case):
    def test_colours_have_several_spellings(self) -> None:
        colors: list[limn.ColorLike] = [limn.MAGENTA, "magenta", "#f0f", "#FF00FFff", (1, 0, 1)]
        for color in [*colors, limn.hex(0xFF00FF)]:
            assert_array_equal(left_half(color).render(4, 4)[0, 0], [255, 0, 255, 255])
        with self.assertRaisesRegex(ValueError, "mauve"):
            left_half("mauve")
        with self.assertRaisesRegex(ValueError, "NaN"):
            left_half((np.nan, 0, 0))

    def test_layers_clips_groups_and_ids(self) -> None:
        scene = limn.Scene(pixels=True)
        scene.background(limn.linear_gradient(0, 0, 8, 0, "black", "blue"))
        before = scene.render(8, 8)
        assert_allclose(before[0, :, 2], (np.arange(8) + 0.5) / 8 * 255, atol=1)
        scene.set_id(2**40)
        scene.set_blend("add")
        with scene.clip(limn.box(100, 4)), scene.group(0.2):
            scene.fill(limn.box(4, 100), "red")
        expected = before.copy()
        expected[:4, :4, 0] = 51
        assert_array_equal(scene.render(8, 8), expected)
        self.assertEqual([scene.pick(1, 1, 8, 8), scene.pick(1, 7, 8, 8)], [2**40, 0])

    def test_a_shape_fills_its_picture_unless_it_has_a_view(self) -> None:
        disc = limn.circle(10).translate(500, 0)
        self.assertAlmostEqual(disc.render(99, 99)[..., 0].mean() / 255, np.pi / 4 / 1.21, 2)
        self.assertEqual(disc.render(9, 9, view=(-1, -1, 1, 1))[..., 0].max(), 0)

    def test_drawing_stays_within_the_given_array(self) -> None:
        canvas = np.full((10, 10, 4), 255, np.uint8)
        expected = canvas.copy()
        expected[2:6, 3:5, :2] = 0
        left_half("blue").render(4, 4, out=canvas[2:6, 3:7][::-1], over=True)
        assert_array_equal(canvas, expected)
        frozen = np.zeros((4, 4, 4), np.uint8)
        frozen.flags.writeable = False
        wrong: list[Any] = [canvas, canvas[:4, :8:2], frozen, frozen.astype(np.float64)]
        for out in wrong:
            with self.assertRaisesRegex(ValueError, "out must be"):
                left_half("blue").render(4, 4, out=out)
        for side in (0, -1, 2_000_000):
            with self.assertRaisesRegex(limn.Error, str(side)):
                left_half("blue").render(4, side)

    def test_formats_and_regions(self) -> None:
        scene = left_half((0.25, 0.5, 1, 0.5))
        assert_allclose(scene.render(4, 4, format="rgba32f")[0, 0], (0.25, 0.5, 1, 0.5))
        assert_allclose(scene.render(4, 2, format="a8"), [[128, 128, 0, 0]] * 2, atol=1)
        assert_array_equal(scene.render(8, 8, region=(3, 1, 2, 5)), scene.render(8, 8)[1:6, 3:5])

    def test_an_array_survives_a_texture_and_a_file(self) -> None:
        image = np.random.default_rng(1).integers(0, 256, (5, 7, 3), np.uint8)
        shader = limn.Shader(text=SAMPLING)
        shader.save("a.png", 7, 5, values={"image": limn.Texture(image, filter="nearest")})
        shader.set({"image": limn.Texture(Path("a.png"), filter="nearest")})
        assert_array_equal(shader.render(7, 5)[..., :3], image)

    def test_buffers_last_from_frame_to_frame(self) -> None:
        shader = limn.Shader(text=COUNTING)
        shader.set_sampler("iChannel0", "self")
        self.assertEqual(shader.render(2, 2, index=4, format="rgba32f")[0, 0, 0], 5)

    def test_a_mistake_in_a_shader_has_its_line(self) -> None:
        with self.assertRaisesRegex(limn.SourceError, "oops") as caught:
            limn.Shader(text="void main() {\n  gl_FragColor = oops;\n}")
        self.assertEqual(caught.exception.line, 2)
        with self.assertRaisesRegex(limn.ArgumentError, "is a picture"):
            limn.Shader(text=SAMPLING).shape()

    def test_written_glsl_draws_the_same(self) -> None:
        star = limn.star(3, 5, 3)
        assert_allclose(limn.Shader(text=star.glsl()).render(32, 24), star.render(32, 24), atol=1)

    def test_everything_shows_itself_in_a_notebook(self) -> None:
        disc, sheet = limn.circle(1), limn.Sheet()
        sheet.add(disc)
        things: list[Any] = [disc, ~disc, limn.segment(0, 0, 1, 1), disc.styled("bands"), sheet]
        things += [disc.trace(), left_half("red"), limn.Shader(expression="p.x")]
        for thing in things:
            self.assert_png(thing._repr_png_(), 480, 360)
        self.assertEqual([limn.Sheet()._repr_png_(), limn.Atlas()._repr_png_()], [None, None])

    def test_a_copy_of_a_scene_is_painted_apart(self) -> None:
        scene = left_half("red")
        before = scene.render(4, 4)
        for other in (copy.copy(scene), pickle.loads(pickle.dumps(scene))):
            other.fill(limn.circle(9), "blue")
            self.assertEqual(other.render(4, 4)[0, 0, 2], 255)
        scene.fill(limn.circle(0).translate(9, 9), "blue")
        assert_array_equal(scene.render(4, 4), before)


if __name__ == "__main__":
    unittest.main()
