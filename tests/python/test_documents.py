"""The guide's examples and the example program run, and give what they say."""

import contextlib
import io
import re
import runpy
import shutil
import unittest
from pathlib import Path
from xml.etree import ElementTree

from support import ROOT, Case


class Documents(Case):
    def test_the_guide_prints_what_its_comments_say(self) -> None:
        shutil.copy(ROOT / "examples/outline/logo.svg", ".")
        guide = (ROOT / "docs/python.md").read_text(encoding="utf-8")
        code = "".join(re.findall(r"^```python\n(.*?)^```", guide, re.M | re.S))
        promised = re.findall(r"^ *print\(.*\) +# (.*)", code, re.M)
        self.assertGreater(len(promised), 5)
        with contextlib.redirect_stdout(io.StringIO()) as output:
            exec(compile(code, "docs/python.md", "exec"), {})
        self.assertEqual(output.getvalue().splitlines(), promised)

    def test_the_example_makes_a_tag_for_each_name(self) -> None:
        make_tags = runpy.run_path(str(ROOT / "examples/python/tags.py"))["make_tags"]
        sheet = make_tags(["Ada", "Grace"])
        self.assertEqual((sheet.layers[1].outline.parts, sheet.layers[1].outline.holes), (2, 2))
        self.assertEqual([layer.findings for layer in sheet.layers], [[], []])
        self.assertTrue(ElementTree.parse("tags.svg").getroot().tag.endswith("svg"))
        self.assert_png(Path("tags.png").read_bytes(), 800, 600)


if __name__ == "__main__":
    unittest.main()
