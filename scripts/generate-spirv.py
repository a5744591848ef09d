#!/usr/bin/env python3
"""Writes the two files that let liblimn build with no tools for SPIR-V.

src/shape/library.inc is the GLSL library, compiled by glslangValidator. Remake it after a change to
the code in glsl/limn. src/spirv/enums.h has the numbers of the SPIR-V names that src/ uses, from
the grammar in SPIRV-Headers. Remake it to use another name.
"""

import argparse
import hashlib
import itertools
import json
import re
import struct
import subprocess
import sys
import tempfile
import textwrap
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
LIBRARY = ROOT / "src/shape/library.inc"
ENUMS = ROOT / "src/spirv/enums.h"
NOTICE = "// Written by scripts/generate-spirv.py. Do not edit."


def library_source() -> str:
    """glslang's own preprocessor does not look for <...> includes, so C's does this."""
    options = ["-E", "-P", "-x", "c", "-undef", "-nostdinc", f"-I{ROOT / 'glsl'}"]
    return subprocess.check_output(["cc", *options, ROOT / "src/shape/library.frag"], text=True)


def digest_line(source: str) -> str:
    """Leaves out the spaces, in which preprocessors differ."""
    return "// Source: " + hashlib.sha256("".join(source.split()).encode()).hexdigest()


def library_text(source: str) -> str:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "library.frag").write_text(source)
        options = ["--quiet", "-G", "--glsl-version", "330", "--keep-uncalled", "-Od"]
        options += ["--auto-map-locations", "--auto-map-bindings"]
        subprocess.run(["glslangValidator", *options, "library.frag"], cwd=folder, check=True)
        module = Path(folder, "frag.spv").read_bytes()
    words = " ".join(f"{word}," for (word,) in struct.iter_unpack("=I", module))
    lines = [line.replace(" ", "") for line in textwrap.wrap(words, 120)]
    return "\n".join([NOTICE, digest_line(source), *lines, ""])


def read_enums(grammar: Path) -> dict[str, dict[str, int]]:
    """Each enumeration of SPIR-V and of its GLSL instructions, spelt as in Khronos's C headers."""
    spv = json.loads((grammar / "spirv.json").read_text())["spv"]
    enums = {"SpvHeader": {f"Spv{name}": value for name, value in spv["meta"].items()}}
    for enum in spv["enum"]:
        values, kind = enum["Values"].items(), enum["Name"]
        if enum["Type"] == "Bit":
            enums[f"Spv{kind}"] = {f"Spv{kind}{name}Mask": 1 << bit for name, bit in values}
        else:
            prefix = "Spv" if kind == "Op" else f"Spv{kind}"
            enums[f"Spv{kind}"] = {prefix + name.removeprefix("Dim"): n for name, n in values}
    glsl = json.loads((grammar / "extinst.glsl.std.450.grammar.json").read_text())["instructions"]
    enums["GLSLstd450"] = {f"GLSLstd450{row['opname']}": row["opcode"] for row in glsl}
    enums["GLSLstd450"]["GLSLstd450Count"] = glsl[-1]["opcode"] + 1
    return enums


def operand_test(grammar: Path, function: str, kind: str) -> list[str]:
    """A C function that tells whether an opcode's instructions have an operand of this kind."""
    rows = json.loads((grammar / "spirv.core.grammar.json").read_text())["instructions"]
    opcodes: set[int] = {
        row["opcode"] for row in rows if any(o["kind"] == kind for o in row.get("operands", []))
    }
    labels = []
    for _, run in itertools.groupby(enumerate(sorted(opcodes)), lambda pair: pair[1] - pair[0]):
        first, *rest = (opcode for _, opcode in run)
        labels.append(f"case~{first}~...~{rest[-1]}:" if rest else f"case~{first}:")
    cases = ["    " + line.replace("~", " ") for line in textwrap.wrap(" ".join(labels), 96)]
    head = [f"static inline bool {function}(SpvOp opcode) {{", "    switch ((unsigned)opcode) {"]
    return [*head, *cases, "        return true;", "    default: return false;", "    }", "}", ""]


def enums_text(grammar: Path) -> str:
    sources = [file for file in (ROOT / "src").rglob("*.[ch]") if file != ENUMS]
    used = set(re.findall(r"\b(?:Spv|GLSLstd450)\w+", " ".join(f.read_text() for f in sources)))
    lines = ["// The numbers that the SPIR-V specification gives to the names that limn uses."]
    lines += [NOTICE, "// clang-format off", "#pragma once", "", "#include <stdbool.h>", ""]
    for kind, values in read_enums(grammar).items():
        rows = [f"    {name} = {value}," for name, value in values.items() if name in used]
        if rows:
            lines += [f"typedef enum {kind} {{", *rows, f"}} {kind};", ""]
    lines += operand_test(grammar, "lm_has_result", "IdResult")
    lines += operand_test(grammar, "lm_has_result_type", "IdResultType")
    return "\n".join(lines)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="fail if library.inc is out of date")
    parser.add_argument("--grammar", type=Path, default="/usr/include/spirv/unified1")
    arguments = parser.parse_args()
    source = library_source()
    is_current = digest_line(source) in LIBRARY.read_text().splitlines()
    if arguments.check:
        sys.exit(0 if is_current else f"glsl/limn has changed since {LIBRARY}: run {sys.argv[0]}")
    subprocess.run([ROOT / "scripts/install-packages", "spirv"], check=True)
    ENUMS.write_text(enums_text(arguments.grammar))
    if not is_current:  # another version of glslang would change every line
        LIBRARY.write_text(library_text(source))


if __name__ == "__main__":
    main()
