"""Writes limn/_api.py: the C API's enums, structs, flags and functions, for ctypes."""

import keyword
import os
import re
from collections.abc import Iterator

from headers import Declarations, Function, Variable

SCALARS = {
    "bool": ("c_bool", "bool"),
    "char": ("c_char", "bytes"),
    "double": ("c_double", "float"),
    "float": ("c_float", "float"),
    "int": ("c_int", "int"),
    "int32_t": ("c_int32", "int"),
    "ptrdiff_t": ("c_ssize_t", "int"),
    "size_t": ("c_size_t", "int"),
    "uint8_t": ("c_uint8", "int"),
    "uint32_t": ("c_uint32", "int"),
    "uint64_t": ("c_uint64", "int"),
}


def python_name(name: str) -> str:
    return name + "_" if keyword.iskeyword(name) else name


def words_name(enum: str) -> str:
    """The Literal type of an enum's words: FillRule for limn_fill_rule."""
    return enum.removeprefix("limn_").title().replace("_", "")


def words_of(constants: list[str]) -> list[str]:
    """Such as "round" for LIMN_CAP_ROUND."""
    start = os.path.commonprefix(constants).rindex("_") + 1
    return [constant[start:].lower() for constant in constants]


def types_of(variable: Variable) -> tuple[str, str]:
    """Its type for ctypes, and the hint for what reading it gives."""
    base = variable.base
    if variable.stars == 1 and base == "char" and variable.is_const:
        return "ctypes.c_char_p", "bytes"
    if variable.stars:
        return "ctypes.c_void_p", "int"
    if base not in SCALARS:
        return base, base
    ctype, hint = SCALARS[base]
    return f"ctypes.{ctype}" + (f" * {variable.length}" if variable.length else ""), hint


def write_enum(name: str, constants: list[str]) -> Iterator[str]:
    yield f"{words_name(name)} = Literal{words_of(constants)}"
    yield f"class {name}(Enum):"
    yield f"    words = get_args({words_name(name)})"


def write_struct(name: str, members: list[Variable]) -> Iterator[str]:
    yield f"class {name}(ctypes.Structure):"
    for member in members:
        yield f"    {python_name(member.name)}: {types_of(member)[1]}"
    yield "    _fields_ = ["
    for member in members:
        yield f"        ({python_name(member.name)!r}, {types_of(member)[0]}),"
    yield "    ]"


def releaser_of(result: Variable, found: Declarations) -> str | None:
    """The function that releases a result, if the caller owns it."""
    if not result.stars or result.is_const:
        return None
    destroy = f"{result.base}_destroy"
    return destroy if destroy in found.functions else "limn_free"


def write_function(function: Function, found: Declarations) -> str:
    result, parameters = function.result, function.parameters
    ctype, hint = types_of(result)
    extras = ""
    if releaser := releaser_of(result, found):
        ctype, hint, extras = "ctypes.c_void_p", "Handle", f", releaser={releaser!r}"
    elif result.base == "void":
        ctype = hint = "None"
    elif result.stars and (result.base in found.structs or result.base == "uint32_t"):
        target = types_of(Variable("", result.base, 0, False, 0))[0]
        ctype, hint = f"ctypes.POINTER({target})", f'"ctypes._Pointer[{target}]"'
    if parameters and parameters[-1].base == "limn_error":
        parameters, extras = parameters[:-1], extras + ", error_type=limn_error"
    listed = ", ".join(f"({p.name!r}, {types_of(p)[0]})" for p in parameters)
    return f"{function.name}: Function[{hint}] = Function({function.name!r}, {ctype}, " + (
        f"[{listed}]{extras})"
    )


def write_api(found: Declarations) -> Iterator[str]:
    yield '"""The C API. The build writes this file from the public headers."""'
    yield "import ctypes"
    yield "from typing import Literal, get_args"
    yield "from ._ffi import Enum, Function, Handle"
    for name, value in found.macros.items():
        if number := re.fullmatch(r"\(?(-?\d+|0x[0-9A-F]+)u?\)?", value):
            yield f"{name} = {number[1]}"
    for name, constants in found.enums.items():
        yield from write_enum(name, constants)
    for name, members in found.structs.items():
        yield from write_struct(name, members)
    for name, meaning in found.aliases.items():
        yield f"{name} = {meaning}"
    for function in found.functions.values():
        yield write_function(function, found)
