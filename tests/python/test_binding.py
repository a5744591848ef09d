"""The generated modules agree with the C compiler, and follow the headers."""

import ctypes
import os
import re
import shutil
import subprocess
import sys
import typing
import unittest
from pathlib import Path

from support import ROOT, Case

import limn
from limn import _api, _ffi

COMPILER = [os.environ.get("CC", "cc"), f"-I{ROOT}/include"]
PACKAGE = Path(limn.__file__).parent


class Binding(Case):
    def test_each_struct_and_enum_is_as_the_compiler_has_it(self) -> None:
        claims = []
        for name, kind in vars(_api).items():
            if isinstance(kind, type) and issubclass(kind, ctypes.Structure):
                claims.append(f"sizeof({name}) == {ctypes.sizeof(kind)}")
                for member, *_ in kind._fields_:
                    field, own = getattr(kind, member), member.rstrip("_")
                    claims.append(f"offsetof({name}, {own}) == {field.offset}")
                    claims.append(f"sizeof((({name} *)0)->{own}) == {field.size}")
            elif isinstance(kind, type) and _ffi.Enum in kind.__bases__:
                claims.append(f"sizeof({name}) == {ctypes.sizeof(kind)}")
        claims.append(f"LIMN_JOIN_MITER_CLIP == {_api.limn_join.words.index('miter_clip')}")
        self.assertGreater(len(claims), 300)
        lines = [f"#include <limn/{path.name}>" for path in ROOT.glob("include/limn/*.h")]
        lines += [f'_Static_assert({claim}, "");' for claim in claims]
        Path("layout.c").write_text("\n".join(lines))
        subprocess.check_call([*COMPILER, "-fsyntax-only", "layout.c"])

    @unittest.skipUnless(ctypes.sizeof(ctypes.c_size_t) == 8, "the sizes are for 64 bits")
    def test_defaults_by_value_keep_their_sizes_from_version_0_2(self) -> None:
        sizes = {
            "atlas_options": 64, "baking": 56, "engine_options": 56, "exact_options": 64,
            "frame": 96, "importing": 24, "layer": 48, "probing": 40, "saving": 32, "shader": 104,
            "stroking": 56, "target": 40, "texture_options": 24, "tracing": 128, "typesetting": 32,
        }

        class Room(ctypes.Structure):
            _fields_ = [("struct_size", ctypes.c_size_t), ("rest", ctypes.c_char * 1000)]

        for name, size in sizes.items():
            default = _ffi.symbol(f"limn_default_{name}")
            default.restype = Room
            self.assertEqual(default(0, 0, 0).struct_size, size, name)

    def test_every_shape_of_the_catalogue_can_be_made_and_varied(self) -> None:
        names = re.findall(r"limn_shape limn_(\w+)", (ROOT / "include/limn/shapes.h").read_text())
        self.assertGreater(len(names), 50)
        for name in names:
            with self.subTest(name):
                make = getattr(limn, name)
                hints = list(typing.get_type_hints(make).values())
                self.assertIs(hints.pop(), limn.Shape)
                if name in ("polygon", "polyline"):
                    continue
                numbers = [7 if int in typing.get_args(h) else 0.9 - i * i / 70
                           for i, h in enumerate(hints)]
                plain, varied = make(*numbers), make(*map(limn.constant, numbers))
                self.assertAlmostEqual(plain.distance(0.3, 2), varied.distance(0.3, 2), places=4)

    def test_a_shape_added_in_c_reaches_python_with_its_types(self) -> None:
        shutil.copytree(ROOT / "include/limn", "include/limn")
        declaration = "limn_shape limn_coin(limn_scene *scene, float radius, int copies)"
        with open("include/limn/shapes.h", "a") as header:
            header.write(f"// [sdCoin] A new shape.\nLIMN_API {declaration};\n")
        body = "{ return limn_circle(scene, radius * copies); }"
        Path("coin.c").write_text(f"#include <limn/limn.h>\n{declaration} {body}")
        libraries = [PACKAGE / name for name in getattr(_ffi, "NAMES")]
        subprocess.check_call([*COMPILER, "-shared", "-fPIC", "coin.c", libraries[0], "-ocoin.so"])
        assemble = [sys.executable, "-B", str(ROOT / "python/tools/assemble.py")]
        subprocess.check_call([*assemble, "include/limn", "limn", *libraries, "coin.so"])
        script = (
            "import inspect, limn\n"
            "print(limn.coin(2, copies=3).distance(0, 0), inspect.signature(limn.coin))\n"
            "print(limn.coin.__doc__)"
        )
        output = subprocess.check_output([sys.executable, "-B", "-c", script], text=True)
        self.assertIn("-6.0 (radius: 'float | limn.Field', copies: 'int | limn.Field')", output)
        self.assertIn("A new shape.", output)

    def test_the_version_is_the_projects(self) -> None:
        self.assertIn(f"VERSION {limn.__version__} ", (ROOT / "CMakeLists.txt").read_text())


if __name__ == "__main__":
    unittest.main()
