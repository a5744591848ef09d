"""Terms: calls that would build a shape, a number, a colour or a layer in a C scene.

A C shape belongs to one scene and lasts as long as it does. A term belongs to none, so any two can
be combined, and each is freed with its last user. Compiling replays terms into a new scene.
"""

import contextlib
import ctypes
import enum
import threading
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np

from . import _api
from ._ffi import Function, Handle


class Placeholder(enum.Enum):
    SCENE = enum.auto()


SCENE = Placeholder.SCENE


class Term:
    """A function's name and its checked arguments. It never changes."""

    __slots__ = ("function", "arguments")

    def __init__(self, function: Function[Any], *arguments: Any) -> None:
        self.function = function.name
        self.arguments = tuple(
            value if isinstance(value, _REPLAYED) or ctype is ctypes.c_void_p else convert(value)
            for value, (_, ctype), convert in zip(
                arguments, function.parameters, function.converters, strict=True
            )
        )

    @property
    def is_plain_color(self) -> bool:
        return self.function in ("limn_rgb", "limn_rgba", "limn_hex")

    def operands(self) -> Iterator["Term"]:
        for argument in self.arguments:
            if isinstance(argument, Term):
                yield argument
            elif isinstance(argument, Varying):
                yield argument.term
            elif isinstance(argument, list):
                yield from argument


class Varying(NamedTuple):
    """A term in place of a float or an int, which limn_with puts in after the call."""

    term: Term


_REPLAYED = (Term, Varying, Placeholder)
_NO_LOCK = contextlib.nullcontext()


def _call(term: Term, scene: Handle, result_of: Callable[[Term], Any]) -> Any:
    function = getattr(_api, term.function)
    arguments, changes = [], []
    lock: contextlib.AbstractContextManager[Any] = _NO_LOCK
    for place, value in enumerate(term.arguments):
        if isinstance(value, Term):
            value = result_of(value)
        elif value is SCENE:
            value = scene
        elif isinstance(value, Varying):
            name, ctype = function.parameters[place]
            changes.append((name, result_of(value.term)))
            value = 8 if ctype is ctypes.c_int else 1 + place / 8  # valid for any argument
        elif isinstance(value, list):
            value = (_api.limn_shape * len(value))(*map(result_of, value))
        elif isinstance(value, Handle):
            lock = value.lock  # a font changes as it is used
        elif isinstance(value, (np.ndarray, ctypes.Structure)):
            value = function.converters[place](value)
        arguments.append(value)
    with lock:
        result = function.raw(*arguments)
    for name, number in changes:
        result = _api.limn_with(result, name, number)
    return result


def replay(terms: Iterable[Term], scene: Handle) -> Any:
    """Makes the calls in order, each after its operands, and returns the last one's result."""
    results: dict[Term, Any] = {}
    result = None
    for root in terms:
        stack = [root]  # terms can be a million deep
        while stack:
            term = stack[-1]
            if term in results:
                stack.pop()
            elif waiting := [operand for operand in term.operands() if operand not in results]:
                stack += reversed(waiting)
            else:
                results[term] = _call(term, scene, results.__getitem__)
        result = results[root]
    return result


class _Scratch(threading.local):
    def __init__(self) -> None:
        self.scene = _api.limn_scene_create()


_scratch = _Scratch()


def checked(function: Function[Any], *arguments: Any) -> Term:
    """A term that the library accepts. It is tried alone, so that a mistake is raised at once."""
    term, scene = Term(function, *arguments), _scratch.scene

    def stand_in(operand: Term) -> Any:
        maker = getattr(_api, operand.function).raw
        if maker.restype is _api.limn_color:
            return maker(*operand.arguments) if operand.is_plain_color else _api.limn_color()
        return _api.limn_x.raw(scene)

    try:
        _call(term, scene, stand_in)
        if not _api.limn_x.raw(scene).id:
            _api.limn_compile(scene)  # raises the scene's mistake
    finally:
        _api.limn_scene_clear.raw(scene)
    return term
