"""Outlines, sheets and atlases."""

import json
import math
import unittest
from pathlib import Path
from xml.etree import ElementTree

from support import Case

import numpy as np
import shapely.geometry  # type: ignore[import]
from numpy.testing import assert_allclose

import limn

WASHER = limn.circle(10) - limn.circle(5)


class Outlines(Case):
    def test_measures_are_the_closed_forms(self) -> None:
        outline = WASHER.trace(width=40, offset=1)
        assert_allclose([outline.area, outline.length], [360 * math.pi, 60 * math.pi], rtol=1e-3)
        assert_allclose(outline.bounds, (-21, -21, 21, 21), atol=0.01)
        self.assertEqual((outline.parts, outline.holes, outline.nan_place), (1, 1, None))
        assert_allclose(outline.nearest(30, 0), (9, 21, 0, 1, 0), atol=0.01)
        self.assertAlmostEqual(outline.shape().distance(0, 0), 9, places=2)
        radii = sorted(float(np.hypot(*loop[:, :2].T).mean()) for loop in outline.loops)
        assert_allclose(radii, [9, 21], atol=0.01)

    def test_files_go_by_their_names(self) -> None:
        outline = WASHER.trace()
        outline.save(Path("a.SVG"), "mm")
        self.assertTrue(ElementTree.parse("a.SVG").getroot().attrib["width"].endswith("mm"))
        outline.save("a.dxf")
        self.assertIn("ENTITIES", Path("a.dxf").read_text())
        with self.assertRaisesRegex(ValueError, ".svg or .dxf"):
            outline.save("a.pdf")
        with self.assertRaisesRegex(limn.FileError, "absent"):
            outline.save("absent/a.svg")

    def test_shapely_gets_each_hole_in_its_own_part(self) -> None:
        self.assertEqual(shapely.geometry.shape(WASHER.trace()).geom_type, "Polygon")
        outline = (WASHER | WASHER.scale(0.2) | WASHER.scale(0.5).translate(20, 0)).trace()
        polygons = shapely.geometry.shape(outline)
        self.assertTrue(polygons.is_valid)
        self.assertEqual([len(part.interiors) for part in polygons.geoms], [1, 1, 1])
        areas = sorted(part.area for part in polygons.geoms)
        assert_allclose(areas, np.array([0.04, 0.25, 1]) * 75 * math.pi, rtol=3e-3)

    def test_a_bake_is_the_true_distance(self) -> None:
        outline, view = limn.circle(1).trace(), (-2, -2, 2, 2)
        at = (np.arange(16) + 0.5) / 4 - 2
        expected = np.hypot(at, at[:, None]) - 1
        assert_allclose(outline.bake(16, 16, view), expected, atol=1e-3)
        median = np.median(outline.bake(16, 16, view, format="msdf")[..., :3], axis=2)
        self.assertTrue(((median > 127) == (expected < 0)).all())

    def test_a_sheet_has_layers_and_findings(self) -> None:
        sheet = limn.Sheet("mm", scale=2)
        hatch = sheet.add(limn.box(2, 2), "mark", "hatch", spacing=1, color="azure")
        self.assertEqual((hatch.name, hatch.mode, hatch.color), ("mark", "hatch", "#0080ff"))
        self.assertFalse(any(line.is_closed for line in hatch.polylines))
        self.assertAlmostEqual(hatch.length, 64, delta=8)
        cut = sheet.add(limn.circle(10) - limn.circle(0.1).translate(3, 0), offset=0.5)
        self.assertEqual([finding.kind for finding in cut.findings], ["hole_closed"])
        self.assertAlmostEqual(cut.findings[0].x, 6, delta=0.3)
        sheet.save("sheet.svg")
        self.assertIn("mark", Path("sheet.svg").read_text())
        self.assertEqual([layer.name for layer in sheet.layers], ["mark", None])

    def test_an_atlas_agrees_with_its_files(self) -> None:
        atlas = limn.Atlas(em=32)
        atlas.add_text("AV\U00020000", "DejaVu Sans")
        self.assertEqual(len(atlas.glyphs), 2)
        atlas.add_icon("washer", WASHER)
        atlas.add_icon("square", limn.Pen("M0 0H1V1H0z").fill())
        self.assertEqual([glyph.name for glyph in atlas.glyphs], [None, None, "washer", "square"])
        self.assertEqual(atlas.missing, "\U00020000")
        self.assertLess(atlas.kerning["A", "V"], 0)
        pixels = atlas.pixels
        for glyph, is_inside in zip(atlas.glyphs[2:], (False, True)):
            x, y, width, height = glyph.region
            middle = pixels[y + height // 2, x + width // 2, :3]
            self.assertEqual(np.median(middle) > 127, is_inside)
        self.assert_png(atlas._repr_png_() or b"", pixels.shape[1], pixels.shape[0])
        atlas.save("font.json")
        atlas.save("font.fnt")
        self.assertEqual(len(json.loads(Path("font.json").read_text())["glyphs"]), 4)
        self.assertIn('file="font.png"', Path("font.fnt").read_text())


if __name__ == "__main__":
    unittest.main()
