"""The manual's links lead somewhere, and it keeps up with the options and the public names.

Usage: manual.py LIMN
"""

import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PAGES = {
    path: path.read_text(encoding="utf-8")
    for path in sorted([*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md")])
}


def prose(page: Path) -> str:
    return re.sub(r"^```.*?^```", "", PAGES[page], flags=re.M | re.S)


def anchors(page: Path) -> set[str]:
    titles = re.findall(r"^#+ (.*)", prose(page), re.M)
    return {re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles}


def broken_links() -> Iterator[str]:
    for page in PAGES:
        text = re.sub(r"`[^`\n]*`", "", prose(page))
        for link in re.findall(r'(?:\]\(|(?:href|src)=")(?!https?:)([^)"]+)', text):
            name, _, anchor = link.partition("#")
            target = (page.parent / name).resolve() if name else page
            lacks_anchor = anchor and target in PAGES and anchor not in anchors(target)
            if not target.exists() or lacks_anchor:
                yield f"{page.name}: the link {link} leads nowhere"


def undocumented_options(limn: str) -> Iterator[str]:
    def help_of(*command: str) -> str:
        return subprocess.check_output([limn, *command, "--help"], text=True)

    documented = set(re.findall(r"--[a-z-]+", "".join(PAGES.values())))
    commands = re.findall(r"^  (\w+)  ", help_of(), re.M)
    assert "render" in commands
    for command in commands:
        if "Other options:" in help_of(command):
            yield f"limn {command} has an option that is under no heading in src/cli/help.c"
        for option in re.findall(r"^  (?:-., )?(--[a-z-]+)", help_of(command), re.M):
            if option not in documented:
                yield f"no page has limn {command} {option}"


def unknown_names() -> Iterator[str]:
    headers = "".join(path.read_text(encoding="utf-8") for path in ROOT.glob("include/limn/*.h"))
    public = set(re.findall(r"\w+", headers))
    for page, text in PAGES.items():
        for name in sorted(set(re.findall(r"\blimn_[a-z_]*[a-z]\b", text)) - public):
            yield f"{page.name}: no header has {name}"


faults = [*broken_links(), *undocumented_options(sys.argv[1]), *unknown_names()]
sys.exit("\n".join(faults) or None)
