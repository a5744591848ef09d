"""Writes limn/_catalogue.py: a typed function for each C function that makes a shape, a number
or a colour, and a method of Shape for each that starts with a shape."""

import re
from collections.abc import Iterator

from api import SCALARS, python_name, words_name
from headers import Declarations, Function, Variable

HEADERS = ("scene.h", "shapes.h")
RESULTS = {"limn_shape": "limn.Shape", "limn_number": "limn.Number", "limn_color": "limn.Color"}

# By a parameter's type and stars: its hint, and the code that turns it into arguments. An array's
# count is the next parameter.
PARAMETERS = {
    ("limn_shape", 0): ("limn.Field", "_operands.field_term({name!r}, {name})"),
    ("limn_number", 0): ("limn.Numeric", "_operands.number_term({name!r}, {name})"),
    ("limn_color", 0): ("limn.ColorLike", "_operands.color_term({name!r}, {name})"),
    ("limn_shape", 1): ("Iterable[limn.Field]", "*_operands.field_array({name!r}, {name})"),
    ("limn_vec2", 1): ("ArrayLike", "*_operands.point_array({name!r}, {name})"),
    ("char", 1): ("str", "{name}"),
}


def is_listed(function: Function) -> bool:
    # A Number in place of an argument does what limn_with does.
    is_maker = function.result.base in RESULTS and function.name != "limn_with"
    return is_maker and function.header in HEADERS


def read_parameter(p: Variable, function: Function, found: Declarations) -> tuple[str, str]:
    if (p.base, p.stars) in PARAMETERS:
        return PARAMETERS[p.base, p.stars]
    if not p.stars and p.base in found.enums:
        return f"_api.{words_name(p.base)}", "{name}"
    if p.stars or p.base not in SCALARS:
        raise ValueError(f"{function.name}: add the type of '{p.name}' to PARAMETERS")
    hint = SCALARS[p.base][1]
    if p.base in ("float", "int") and function.result.base == "limn_shape":
        return f"{hint} | limn.Field", "_operands.may_vary({name})"
    return hint, "{name}"


def describe(function: Function) -> str:
    glsl = re.match(r"\[(\w+)\] ?", function.comment)
    text = function.comment[glsl.end() if glsl else 0 :]
    names = f"{function.name} in C" + (f", and {glsl[1]} in GLSL" if glsl else "")
    return f"{text}\n\nIt is {names}.".strip()


def write_function(function: Function, found: Declarations, is_method: bool) -> Iterator[str]:
    declared: list[str] = []
    arguments = [f"_api.{function.name}"]
    for p in function.parameters:
        if p.base == "limn_scene":
            arguments.append("_terms.SCENE")
        elif p.base != "size_t" or not arguments[-1].startswith("*"):
            hint, code = read_parameter(p, function, found)
            name = "self" if is_method and not declared else python_name(p.name)
            declared.append(name if name == "self" else f"{name}: {hint}")
            arguments.append(code.format(name=name))
    result = RESULTS[function.result.base]
    yield f"def {function.name.removeprefix('limn_')}({', '.join(declared)}) -> {result}:"
    yield f"    {describe(function)!r}"
    yield f"    return {result}(_terms.checked({', '.join(arguments)}))"


def write_catalogue(found: Declarations) -> Iterator[str]:
    functions = [function for function in found.functions.values() if is_listed(function)]
    colors = {name: call for name, call in found.macros.items() if call.startswith("limn_rgb")}
    yield '"""Shapes, numbers and colours. The build writes this file from the public headers."""'
    yield "from __future__ import annotations"
    yield "from collections.abc import Iterable"
    yield "from numpy.typing import ArrayLike"
    yield "import limn"
    yield "from . import _api, _operands, _terms"
    yield f"__all__ = {[f.name.removeprefix('limn_') for f in functions] + list(colors)}"
    for function in functions:
        yield from write_function(function, found, False)
    for name, call in colors.items():
        maker, _, channels = call.replace("f", "").partition("(")
        yield f"{name}: limn.Color = _operands.Color(_terms.checked(_api.{maker}, {channels})"
    yield "class ShapeMethods(_operands.Field):"
    for function in functions:
        if any(p.base == "limn_shape" and not p.stars for p in function.parameters[:1]):
            yield from ("    " + line for line in write_function(function, found, True))
