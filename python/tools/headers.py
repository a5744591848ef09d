"""Reads the declarations in limn's public headers. It knows only the C that they use."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path


@dataclass(frozen=True)
class Variable:
    """A parameter or a member. `base` is its type without const and stars."""

    name: str
    base: str
    stars: int
    is_const: bool
    length: int  # of an array, or 0


@dataclass(frozen=True)
class Function:
    result: Variable  # which has the function's name
    parameters: list[Variable]
    comment: str
    header: str

    @property
    def name(self) -> str:
        return self.result.name


@dataclass
class Declarations:
    enums: dict[str, list[str]] = field(default_factory=dict)
    structs: dict[str, list[Variable]] = field(default_factory=dict)
    functions: dict[str, Function] = field(default_factory=dict)
    aliases: dict[str, str] = field(default_factory=dict)
    macros: dict[str, str] = field(default_factory=dict)


def variables(declaration: str) -> Iterator[Variable]:
    """Those of one declaration, such as "const char *file, *function"."""
    match = re.fullmatch(r"\s*(const )?(\w+)\s(.*)", declaration, re.S)
    if not match:
        raise ValueError(f"cannot read the declaration '{declaration}'")
    for declarator in match[3].split(","):
        parts = re.fullmatch(r"(?:\s|\*|const )*(\w+)(?:\[(\d+)\])?\s*", declarator)
        if not parts:
            raise ValueError(f"cannot read the declaration '{declaration}'")
        stars, length = declarator.count("*"), int(parts[2] or 0)
        yield Variable(parts[1], match[2], stars, bool(match[1]), length)


def read_header(path: Path, found: Declarations, seen: set[str]) -> None:
    """Reads what it includes first, so that each struct follows those that it holds."""
    if path.name in seen:
        return
    seen.add(path.name)
    text = path.read_text(encoding="utf-8")
    for name in re.findall(r"^#include <limn/(.*)>", text, re.M):
        read_header(path.with_name(name), found, seen)

    code = re.sub(r"//.*", "", text)
    found.macros.update(re.findall(r"^#define LIMN_(\w+) (.*\S)", code, re.M))
    for body, name in re.findall(r"typedef enum \w+ {(.*?)} (\w+);", code, re.S):
        if "=" in body:
            raise ValueError(f"the values of {name} must count from 0")
        found.enums[name] = re.findall(r"\w+", body)
    for body, name in re.findall(r"typedef struct \w+ {(.*?)} (\w+);", code, re.S):
        found.structs[name] = [v for line in body.split(";")[:-1] for v in variables(line)]
    found.aliases.update((new, old) for old, new in re.findall(r"typedef (\w+) (\w+);", code))

    pattern = r"^((?://.*\n)*)LIMN_API ([^(]*)\(([^)]*)\);( *//.*)?"
    for above, head, inside, beside in re.findall(pattern, text, re.M):
        parameters = [v for part in inside.split(",") if part != "void" for v in variables(part)]
        comment = "\n".join(re.findall(r"// ?(.*)", above + beside))
        function = Function(next(variables(head)), parameters, comment, path.name)
        found.functions[function.name] = function


def read_headers(paths: list[Path]) -> Declarations:
    found = Declarations()
    seen: set[str] = set()
    for path in paths:
        read_header(path, found, seen)
    return found
