"""Name tags for a laser cutter, each as long as its name. It writes tags.svg and tags.png.

Usage: python3 tags.py Ada Grace Margaret
"""

import sys

import limn

EM, HEIGHT, GAP, KERF = 12, 20, 3, 0.15  # millimetres


def make_tags(names: list[str]) -> limn.Sheet:
    font = limn.Font("Lobster Two")
    plates, letters = [], []
    for row, name in enumerate(names):
        y = -row * (HEIGHT + GAP)
        end = 6 + EM * font.advance(name)
        plate = limn.segment(0, y, end - 4, y).grow(HEIGHT / 2)
        plates.append(plate - limn.circle(2.5).translate(-3, y))
        letters.append(limn.text(name, EM, 3, y, font=font, anchor="middle"))
    engraving, cut = limn.union_all(letters), limn.union_all(plates)

    sheet = limn.Sheet("mm")
    sheet.add(engraving, "names", "fill")
    for finding in sheet.add(cut, "tags", offset=KERF / 2, min_width=1).findings:
        print(f"warning: {finding.kind} at {finding.x:.1f}, {finding.y:.1f}")
    sheet.save("tags.svg")

    scene = limn.Scene(view=cut.grow(8).bounds())
    scene.background("#f4f1ea")
    scene.paint(cut.translate(0.6, -0.9).cover_shadow(1.2), "#00000060")
    scene.fill(cut, "#dcb27c")
    scene.fill(engraving, "#4a2c14")
    scene.save("tags.png", 800, 600)
    return sheet


if __name__ == "__main__":
    make_tags(sys.argv[1:] or ["Ada", "Grace", "Margaret"])
