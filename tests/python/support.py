"""What the Python tests share. Import it before limn, so that they skip without NumPy."""

import importlib.util
import os
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent.parent

for module in ("numpy", "shapely"):
    if not importlib.util.find_spec(module):
        print(f"skipped: {sys.executable} has no {module}")
        sys.exit(77)


class Case(unittest.TestCase):
    """Each test works in an empty folder."""

    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(folder.name)

    def assert_png(self, data: bytes, width: int, height: int) -> None:
        self.assertEqual(data[:8], b"\x89PNG\r\n\x1a\n")
        self.assertEqual(data[16:24], width.to_bytes(4, "big") + height.to_bytes(4, "big"))
