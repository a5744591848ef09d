"""Puts the package together: its modules, those that the headers give, and the libraries.

Usage: assemble.py HEADER_FOLDER PACKAGE_FOLDER LIBRARY...
The libraries come in the order in which they must be loaded.
"""

import shutil
import sys
from collections.abc import Iterable
from pathlib import Path

from api import write_api
from catalogue import write_catalogue
from headers import read_headers

SOURCES = Path(__file__).resolve().parent.parent / "limn"
HEADERS = ("limn.h", "artwork.h", "picture.h", "text.h", "glsl.h")


def write_module(path: Path, lines: Iterable[str]) -> None:
    path.write_text("".join(line + "\n" for line in lines), encoding="utf-8")


def assemble(headers: Path, package: Path, libraries: list[Path]) -> None:
    found = read_headers([headers / name for name in HEADERS])
    shutil.rmtree(package, ignore_errors=True)
    shutil.copytree(SOURCES, package, ignore=shutil.ignore_patterns("__pycache__"))
    for library in libraries:
        shutil.copy(library, package)
    names = [library.name for library in libraries]
    write_module(package / "_libraries.py", [f"NAMES = {names}"])
    write_module(package / "_catalogue.py", write_catalogue(found))
    write_module(package / "_api.py", write_api(found))


if __name__ == "__main__":
    assemble(Path(sys.argv[1]), Path(sys.argv[2]), [Path(name) for name in sys.argv[3:]])
