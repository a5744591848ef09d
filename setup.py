"""Builds the Python package for pip. CMake makes all of it: see python/CMakeLists.txt."""

import os
import re
import shlex
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

from setuptools import setup
from setuptools.command.build_py import build_py

ROOT = Path(__file__).resolve().parent
BUILD = Path("build-python")  # apart from the build/ that make uses
ADVICE = "limn did not build. On Debian or Ubuntu, `scripts/install-packages build` gets its needs."


def read_version() -> str:
    text = (ROOT / "CMakeLists.txt").read_text(encoding="utf-8")
    return str(re.findall(r"project\(limn VERSION ([\d.]+)", text)[0])


class BuildWithCMake(build_py):
    def run(self) -> None:
        if getattr(self, "editable_mode", False):
            raise SystemExit("limn has no editable install. See 'Working on it' in docs/python.md.")
        is_new = not (BUILD / "CMakeCache.txt").exists()
        jobs = os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL") or str(os.cpu_count() or 1)
        options = [
            "-DCMAKE_BUILD_TYPE=Release",
            "-DCMAKE_BUILD_WITH_INSTALL_RPATH=ON",  # the build's folder will be gone
            f"-DPython3_EXECUTABLE={sys.executable}",
            "-DLIMN_PYTHON=ON",
            "-DLIMN_EXAMPLES=OFF",
            "-DLIMN_INSTALL=OFF",
            "-DLIMN_TESTS=OFF",
            *(["-GNinja"] if shutil.which("ninja") and is_new else []),
            *shlex.split(os.environ.get("CMAKE_ARGS", "")),
        ]
        try:
            subprocess.check_call(["cmake", "-S", ROOT, "-B", BUILD, *options])
            subprocess.check_call(["cmake", "--build", BUILD, "-t", "limn-python", "-j", jobs])
        except (OSError, subprocess.CalledProcessError) as error:
            raise SystemExit(f"{error}\n{ADVICE}")
        package = Path(self.build_lib, "limn")
        shutil.rmtree(package, ignore_errors=True)
        shutil.copytree(BUILD / "python" / "limn", package)


BUILD.mkdir(exist_ok=True)
setup(
    version=read_version(),
    packages=["limn"],
    package_dir={"": "python"},
    cmdclass={"build_py": BuildWithCMake},
    options={
        "bdist_wheel": {"plat_name": sysconfig.get_platform()},  # and for any version of Python
        "build": {"build_base": str(BUILD)},
        "egg_info": {"egg_base": str(BUILD)},
    },
)
