#!/usr/bin/env python3
"""Remakes docs/shapes.md, its pictures and the gallery's from the comments in glsl/limn/.

A public function or macro is described by the comment directly above it. In that comment,
"Example:" starts an expression in `p` and `pixel` to draw: a distance, or a vec3 or vec4 colour.
"Given:", before it, starts definitions that the example needs. "---- Title ----" starts a section.
A C function is shown beside the GLSL one that its comment names in brackets.
"""

import argparse
import re
import struct
import subprocess
import sys
import textwrap
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from string import Template

ROOT = Path(__file__).resolve().parent.parent
LIBRARY = ROOT / "glsl"
DOCS = ROOT / "docs"
GUIDE = ROOT / "scripts" / "reference-guide.md"
HEADERS = ("limn/shapes.glsl", "limn/parts.glsl", "limn/operations.glsl", "limn/paint.glsl")
C_HEADERS = (ROOT / "include/limn/shapes.h", ROOT / "include/limn/scene.h")
COLORS = "limn/colors.glsl"

PICTURE_SIZE = (192, 192)
SWATCH_SIZE = (48, 16)
GALLERY_SIZE = (960, 540)

INCLUDE = re.compile(r"^#include <(.+)>", re.MULTILINE)
ITEM = re.compile(
    r"^// ---- (?P<title>.+?) -{4,}$"
    r"|(?P<comment>(?:^//(?! ----).*\n)*)"
    r"^(?P<signature>(?:#define|\w+) (?P<name>\w+)\([^)]*\))",
    re.MULTILINE,
)
COMMENT = re.compile(
    r"(?P<description>.*?)(?:^Given: (?P<given>.*?))?(?:^Example: (?P<example>.*))?",
    re.MULTILINE | re.DOTALL,
)
COLOR = re.compile(r"^const vec3 (\w+) = (.+);", re.MULTILINE)
C_FUNCTION = re.compile(
    r"(?:^// \[(?P<above>\w+)\].*\n(?://.*\n)*)?"
    r"^LIMN_API (?P<signature>[^;]+);(?: +// \[(?P<beside>\w+)\])?",
    re.MULTILINE,
)

# The type of the example picks how it is shown. Transparent colours lie on a chequerboard.
SHADER = Template("""#version 300 es
precision highp float;
$includes
uniform vec2 u_resolution;
out vec4 result;
#define pixel (2.2 / u_resolution.y)
vec3 shown(float d) { return paintBands(d, 0.1, pixel); }
vec3 shown(vec3 color) { return color; }
vec3 shown(vec4 color) {
    vec2 square = floor(gl_FragCoord.xy / 12.0);
    return mix(vec3(1.0 - 0.15 * mod(square.x + square.y, 2.0)), color.rgb, color.a);
}
$given
void main() {
    vec2 p = (gl_FragCoord.xy - 0.5 * u_resolution) * pixel;
    result = vec4(shown($example), 1.0);
}
""")


class Failure(Exception):
    """A fault in the library's comments, or a picture that limn could not draw."""


@dataclass
class Entry:
    """One function or macro."""

    name: str
    signature: str
    description: str
    given: str
    example: str
    c_signatures: list[str] = field(default_factory=list)


@dataclass
class Section:
    """The entries under one title, with the overloads of each name together."""

    title: str
    entries: dict[str, list[Entry]] = field(default_factory=dict)


def sources(names: tuple[str, ...], seen: set[str]) -> Iterator[str]:
    """The text of each file, after the files that it includes."""
    for name in names:
        if name not in seen:
            seen.add(name)
            text = (LIBRARY / name).read_text(encoding="utf-8")
            yield from sources(tuple(INCLUDE.findall(text)), seen)
            yield text


def is_public(item: re.Match[str]) -> bool:
    """Names that start with "limn" are the library's own, unless they have an example."""
    return not item["name"].lower().startswith("limn") or "// Example:" in item["comment"]


def read_entry(item: re.Match[str]) -> Entry:
    comment = re.sub(r"^// ?", "", item["comment"], flags=re.MULTILINE)
    parts = COMMENT.fullmatch(comment)
    if not parts or not parts["description"].strip():
        raise Failure(f"{item['name']} has no comment above it")
    example = (parts["example"] or "").strip()
    # A macro that defines a family of functions goes by the name of the one in its example.
    is_family = item["name"].startswith("LIMN_")
    return Entry(
        name=example.partition("(")[0] if is_family else item["name"],
        signature=" ".join(item["signature"].removeprefix("#define").split()),
        description=parts["description"].strip(),
        given=(parts["given"] or "").strip(),
        example=example,
    )


def read_library() -> list[Section]:
    sections: list[Section] = []
    for text in sources(HEADERS, set()):
        for item in ITEM.finditer(text):
            if item["title"]:
                sections.append(Section(item["title"]))
            elif is_public(item):
                if not sections:
                    raise Failure(f"{item['name']} comes before any section's title")
                entry = read_entry(item)
                sections[-1].entries.setdefault(entry.name, []).append(entry)
    return sections


def add_c_signatures(sections: list[Section]) -> None:
    """A shape's C functions pair with its overloads in order. Others go with the last overload."""
    found: dict[str, list[str]] = {}
    for header in C_HEADERS:
        for item in C_FUNCTION.finditer(header.read_text(encoding="utf-8")):
            if name := item["above"] or item["beside"]:
                found.setdefault(name, []).append(" ".join(item["signature"].split()))
    for section in sections:
        for name, overloads in section.entries.items():
            in_c = found.pop(name, [])
            for index, signature in enumerate(in_c):
                is_paired = name.startswith("sd") and len(in_c) == len(overloads)
                overloads[index if is_paired else -1].c_signatures.append(signature)
    if found:
        raise Failure(f"the C headers name {', '.join(found)}, which the library lacks")


def encode_png(rgba: bytes, width: int, height: int) -> bytes:
    """An opaque PNG. limn's own are packed for speed, and these are kept in the repository."""

    def chunk(kind: bytes, data: bytes) -> bytes:
        body = kind + data
        return struct.pack(">I", len(data)) + body + struct.pack(">I", zlib.crc32(body))

    rgb = bytearray(rgba)
    del rgb[3::4]
    rows = [rgb[y * width * 3 : (y + 1) * width * 3] for y in range(height)]
    unfiltered = b"".join(b"\0" + row for row in rows)
    less_row_above = b"".join(
        b"\2" + bytes((a - b) & 255 for a, b in zip(row, above))
        for row, above in zip(rows, [bytearray(width * 3), *rows])
    )
    packed = min((zlib.compress(data, 9) for data in (unfiltered, less_row_above)), key=len)
    header = struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)
    chunks = chunk(b"IHDR", header) + chunk(b"IDAT", packed) + chunk(b"IEND", b"")
    return b"\x89PNG\r\n\x1a\n" + chunks


def draw(limn: str, name: str, source: Path | str, size: tuple[int, int]) -> bytes:
    """A PNG of a shader, given as its path or its text."""
    path, text = (str(source), "") if isinstance(source, Path) else ("-", source)
    width, height = size
    command = [limn, "render", path, "-I", str(LIBRARY), "--size", f"{width}x{height}", "-o", "-"]
    # A picture with feedback names the frame in which it has settled.
    if isinstance(source, Path) and (frame := re.search(r"--first-frame \d+", source.read_text())):
        command += frame[0].split()
    result = subprocess.run(command, input=text.encode(), capture_output=True, check=False)
    if result.returncode != 0:
        raise Failure(f"{name} could not be drawn:\n{result.stderr.decode().rstrip()}")
    return encode_png(result.stdout, width, height)


def example_shader(example: str, given: str = "") -> str:
    includes = "".join(f"#include <{name}>\n" for name in (*HEADERS, COLORS))
    return SHADER.substitute(includes=includes, given=given, example=example)


def picture_name(overloads: list[Entry], index: int) -> str:
    name = overloads[index].name
    return f"shapes/{name}.png" if index == 0 else f"shapes/{name}-{index + 1}.png"


def illustrated(section: Section) -> Iterator[tuple[str, Entry]]:
    """Each entry that has an example, with the name of its picture."""
    for overloads in section.entries.values():
        for index, entry in enumerate(overloads):
            if entry.example:
                yield picture_name(overloads, index), entry


def code_block(code: str, language: str = "glsl") -> str:
    return f"```{language}\n{code}\n```"


def wrapped(signature: str) -> str:
    """Broken between arguments only."""
    unbroken = re.sub(r"(?<!,) ", "\0", signature)
    return textwrap.fill(unbroken, 72, subsequent_indent="    ").replace("\0", " ")


def signatures(entry: Entry) -> Iterator[str]:
    yield code_block(wrapped(entry.signature))
    if entry.c_signatures:
        yield code_block("\n".join(map(wrapped, entry.c_signatures)), "c")


def entry_blocks(entry: Entry, picture: str) -> Iterator[str]:
    if entry.example:
        yield f'<img src="{picture}" alt="The example of {entry.name}" align="right">'
    yield from signatures(entry)
    yield entry.description
    if entry.example:
        yield code_block(f"{entry.given}\n{entry.example}".strip())
        yield '<br clear="right">'


def section_blocks(section: Section) -> Iterator[str]:
    yield f"## {section.title}"
    for name, overloads in section.entries.items():
        yield f"### {name}"
        for index, entry in enumerate(overloads):
            yield from entry_blocks(entry, picture_name(overloads, index))


def index_blocks(sections: list[Section]) -> Iterator[str]:
    yield "## Index"
    for section in sections:
        yield f"**{section.title}**"
        yield "\n".join(
            f'<a href="#{entry.name.lower()}">'
            f'<img src="{picture}" alt="{entry.name}" title="{entry.name}" width="72"></a>'
            for picture, entry in illustrated(section)
        )


def color_blocks(colors: list[tuple[str, str]]) -> Iterator[str]:
    yield "## Colours"
    rows = (f"| ![](shapes/{name}.png) | `{name}` | `{value}` |" for name, value in colors)
    yield "\n".join(("| | Name | Value |", "|---|---|---|", *rows))


def make_files(limn: str) -> dict[str, bytes]:
    """Everything to write, by its path under docs/."""
    sections = read_library()
    add_c_signatures(sections)
    colors: list[tuple[str, str]] = COLOR.findall((LIBRARY / COLORS).read_text(encoding="utf-8"))
    blocks = [
        "<!-- Made by scripts/reference.py from glsl/limn/ and scripts/reference-guide.md. -->",
        GUIDE.read_text(encoding="utf-8").strip(),
        *index_blocks(sections),
        *(block for section in sections for block in section_blocks(section)),
        *color_blocks(colors),
    ]
    files = {"shapes.md": ("\n\n".join(blocks) + "\n").encode()}
    for section in sections:
        for picture, entry in illustrated(section):
            shader = example_shader(entry.example, entry.given)
            files[picture] = draw(limn, entry.name, shader, PICTURE_SIZE)
    for name, _ in colors:
        files[f"shapes/{name}.png"] = draw(limn, name, example_shader(name), SWATCH_SIZE)
    for path in sorted((ROOT / "examples" / "gallery").glob("*.frag")):
        files[f"images/gallery-{path.stem}.png"] = draw(limn, path.name, path, GALLERY_SIZE)
    return files


def write_files(files: dict[str, bytes]) -> None:
    for stale in (*DOCS.glob("shapes/*.png"), *DOCS.glob("images/gallery-*.png")):
        stale.unlink()
    for name, content in files.items():
        path = DOCS / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("limn", help="the limn command, such as build/limn")
    try:
        # Nothing is written until every picture is drawn.
        files = make_files(parser.parse_args().limn)
        write_files(files)
    except (Failure, OSError) as error:
        sys.exit(f"reference.py: {error}")
    print(f"Wrote {len(files)} files under docs/, {sum(map(len, files.values())) // 1000} kB.")


if __name__ == "__main__":
    main()
