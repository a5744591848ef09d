#!/usr/bin/env python3
"""Compares the silhouette of each SVG file under a folder with what rsvg-convert paints.

A pixel is wrong if limn puts it fully on one side, and rsvg-convert puts it and its four neighbours
fully on the other. Where the two differ and the file has a PNG of the same name beside it, as in
resvg-test-suite, that picture gives a second opinion. Needs rsvg-convert and ImageMagick.
"""

import argparse
import subprocess
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path

SIDE = 256
MOST_WRONG = 0.0002  # 13 pixels of a square picture
INVERTED = bytes(range(255, -1, -1))


@dataclass(frozen=True)
class Silhouette:
    width: int
    height: int
    coverage: bytes


def run(*words: object, given: bytes | None = None) -> subprocess.CompletedProcess[bytes]:
    command = [str(word) for word in words]
    return subprocess.run(command, input=given, capture_output=True, check=False)


def alpha_of(png: bytes) -> Silhouette:
    width, height = (int.from_bytes(png[at : at + 4], "big") for at in (16, 20))
    pixels = run("convert", "png:-", "-depth", 8, "rgba:-", given=png).stdout
    return Silhouette(width, height, pixels[3::4])


def draw(limn: Path, svg: Path, like: Silhouette) -> tuple[bytes | None, str]:
    """limn's coverage, or None if it refuses the file, and its first message."""
    size = f"{like.width}x{like.height}"
    done = run(limn, "render", svg, "--size", size, "--style", "mask", "-o", "-")
    message = done.stderr.decode(errors="replace").replace(str(svg), "").partition("\n")[0]
    if "paints nothing" in message:
        return bytes(len(like.coverage)), message
    if done.returncode < 0:
        message = f"signal {-done.returncode}"
    return (None if done.returncode else done.stdout[::4]), message


def wrong_share(ours: bytes, theirs: Silhouette) -> float:
    alpha, last = theirs.coverage, len(theirs.coverage) - 1
    pairs = enumerate(zip(ours.translate(INVERTED), alpha, strict=True))
    suspects = (i for i, (opposite, value) in pairs if opposite == value)
    steps = (-theirs.width, -1, 1, theirs.width)
    wrong = (all(alpha[min(max(i + k, 0), last)] == alpha[i] for k in steps) for i in suspects)
    return sum(wrong) / len(alpha)


def judge(limn: Path, svg: Path) -> tuple[str, str]:
    """A verdict, and its details."""
    painted = run("rsvg-convert", "--keep-aspect-ratio", "-w", SIDE, "-h", SIDE, svg)
    share, message = 1.0, ""
    if painted.returncode == 0:
        theirs = alpha_of(painted.stdout)
        ours, message = draw(limn, svg, theirs)
        if ours is None:
            return "refused", message
        if (share := wrong_share(ours, theirs)) <= MOST_WRONG:
            return "same", ""
    if (picture := svg.with_suffix(".png")).exists():
        reference = alpha_of(picture.read_bytes())
        ours, message = draw(limn, svg, reference)
        if ours is None:
            return "refused", message
        if wrong_share(ours, reference) <= MOST_WRONG:
            return "same as its PNG", f"{share:.2%}"
    return "different, with a message" if message else "different", f"{share:.2%} {message}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("limn", type=Path, help="the command, such as build/limn")
    parser.add_argument("folder", type=Path)
    parser.add_argument("--jobs", type=int, default=2)
    options = parser.parse_args()
    files = sorted(options.folder.rglob("*.svg"))
    counts: Counter[str] = Counter()
    with ThreadPoolExecutor(options.jobs) as pool:
        for svg, (verdict, details) in zip(files, pool.map(partial(judge, options.limn), files)):
            counts[verdict] += 1
            if verdict != "same":
                print(f"{svg.relative_to(options.folder)}: {verdict}: {details}", flush=True)
    totals = "; ".join(f"{n} {verdict}" for verdict, n in counts.most_common())
    print(f"{len(files)} files:", totals)


if __name__ == "__main__":
    main()
