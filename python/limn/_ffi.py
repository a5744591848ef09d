"""Calling C: loading the libraries, checking arguments, owning results and raising errors."""

import ctypes
import functools
import itertools
import operator
import os
import threading
from collections.abc import Callable, Iterator
from typing import Any, ClassVar, Generic, NoReturn, TypeVar, cast

import numpy as np

from ._errors import error_of, refusal
from ._libraries import NAMES

T = TypeVar("T")
S = TypeVar("S", bound=ctypes.Structure)
FileName = str | os.PathLike[str]

# A CDLL releases the interpreter's lock in every call.
_LIBRARIES = [ctypes.CDLL(os.path.join(os.path.dirname(__file__), name)) for name in NAMES]


def symbol(name: str) -> Any:
    return next(getattr(library, name) for library in _LIBRARIES if hasattr(library, name))


class Handle:
    """A pointer to a C object. It releases the object, or else keeps the object's owner alive.

    Hold `lock` while using an object that only one thread may use at a time.
    """

    def __init__(
        self, address: int, release: Callable[[int], None] | None = None, owner: object = None
    ) -> None:
        self.address, self.release, self.owner = address, release, owner
        self._as_parameter_ = ctypes.c_void_p(address)
        self.lock = threading.RLock()

    def call(self, function: Callable[..., T], *arguments: Any) -> T:
        """Calls a function of the object, under the lock."""
        with self.lock:
            return function(self, *arguments)

    def __del__(self) -> None:
        if self.release:
            self.release(self.address)

    def __reduce__(self) -> NoReturn:
        raise TypeError("an object that lives in the limn library cannot be copied or pickled")


class Enum(ctypes.c_int):
    """A C enum, which Python spells in words."""

    words: ClassVar[tuple[str, ...]]

    @property
    def word(self) -> Any:
        return self.words[self.value]


def decode(text: bytes) -> str:
    return text.decode(errors="replace")


def _to_text(name: str, value: Any) -> bytes | None:
    if value is None:
        return None
    if not isinstance(value, (str, bytes, os.PathLike)):
        raise TypeError(f"{name} must be a string, not {type(value).__name__}")
    is_file = name == "path" or not isinstance(value, str)
    text = os.fsencode(value) if is_file else str.encode(cast(str, value), errors="surrogateescape")
    if b"\0" in text:
        raise refusal(f"{name} holds a NUL character")
    return text


def _to_float(name: str, value: Any) -> float:
    if not hasattr(value, "__float__"):
        raise TypeError(f"{name} must be a number, not {type(value).__name__}")
    return float(value)


def _to_int(ctype: Any, name: str, value: Any) -> int:
    if not hasattr(value, "__index__"):
        raise TypeError(f"{name} must be an integer, not {type(value).__name__}")
    number = operator.index(value)
    if ctype(number).value != number:  # ctypes would wrap it around
        raise refusal(f"{name} is {number}, which is out of range")
    return number


def _to_enum(ctype: type[Enum], name: str, value: Any) -> int:
    if value not in ctype.words:
        raise refusal(f"{name} is {value!r}, and must be one of {', '.join(ctype.words)}")
    return ctype.words.index(value)


def _to_struct(ctype: type[S], name: str, value: Any) -> S:
    if isinstance(value, ctype):
        return value
    members = [field[0] for field in ctype._fields_]
    if not hasattr(value, "__len__") or len(value) != len(members):
        raise TypeError(f"{name} must be a sequence of {', '.join(members)}")
    return fill(ctype(), **dict(zip(members, value)))


def _to_pointer(name: str, value: Any) -> Any:
    if isinstance(value, np.ndarray):
        return value.ctypes.data
    return ctypes.byref(value) if isinstance(value, ctypes.Structure) else value


@functools.cache
def converter(ctype: Any) -> Callable[[str, Any], Any]:
    """Checks a named value, and gives what ctypes takes for this type."""
    if issubclass(ctype, Enum):
        return functools.partial(_to_enum, ctype)
    if issubclass(ctype, ctypes.Structure):
        return functools.partial(_to_struct, ctype)
    if ctype is ctypes.c_bool:
        return lambda name, value: bool(value)
    if ctype in (ctypes.c_float, ctypes.c_double):
        return _to_float
    if ctype in (ctypes.c_char_p, ctypes.c_void_p):
        return _to_text if ctype is ctypes.c_char_p else _to_pointer
    return functools.partial(_to_int, ctype)


def fill(struct: S, **members: Any) -> S:
    """Sets the members that are not None. The struct keeps alive what they point to."""
    types = {field[0]: field[1] for field in struct._fields_}
    for name, value in members.items():
        if value is not None:
            converted = converter(types[name])(name, value)
            if types[name] is ctypes.c_void_p:
                vars(struct)[f"_{name}_owner"] = value
                converted = ctypes.cast(converted, ctypes.c_void_p).value
            setattr(struct, name, converted)
    return struct


def options(ctype: type[S], **members: Any) -> S:
    """An option struct with the library's defaults, and then these members."""
    struct = ctype()
    init = symbol(ctype.__name__.replace("limn_", "limn_init_"))
    init(ctypes.byref(struct), ctypes.c_size_t(ctypes.sizeof(struct)))
    return fill(struct, **members)


def record(kind: type[T], struct: ctypes.Structure, **others: Any) -> T:
    """Copies a struct into the named tuple whose fields have the same names."""

    def read(name: str) -> Any:
        value = getattr(struct, name)
        if isinstance(value, Enum):
            return value.word
        return decode(value) if isinstance(value, bytes) else value

    names = getattr(kind, "_fields")
    return kind(*(others[name] if name in others else read(name) for name in names))


def listed(function: Callable[..., T], *arguments: Any) -> Iterator[T]:
    """What a function gives for each index, until it gives NULL."""
    return itertools.takewhile(bool, (function(*arguments, i) for i in itertools.count()))


class Function(Generic[T]):
    """A C function. With an `error_type`, it has one more parameter, and raises what that says."""

    def __init__(
        self,
        name: str,
        result: Any,
        parameters: list[tuple[str, Any]],
        releaser: str | None = None,
        error_type: Any = None,
    ) -> None:
        self.name, self.parameters, self.error_type = name, parameters, error_type
        self.converters = [functools.partial(converter(t), label) for label, t in parameters]
        self.release = symbol(releaser) if releaser else None
        self.raw = symbol(name)
        self.raw.restype = result
        self.raw.argtypes = [t for _, t in parameters] + [ctypes.c_void_p] * bool(error_type)

    def __call__(self, *arguments: Any) -> T:
        converted = [convert(a) for convert, a in zip(self.converters, arguments, strict=True)]
        if self.error_type:
            error = self.error_type()
            result = self.raw(*converted, ctypes.byref(error))
            if not result:
                status = error.status.word.removeprefix("error_")
                raise error_of(status, decode(error.message), error.line)
        else:
            result = self.raw(*converted)
        if self.release:
            if not result:
                raise error_of("memory", "out of memory")
            result = Handle(result, self.release)
        return cast(T, result)
