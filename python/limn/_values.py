"""A program's parameters, and values for them."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from . import _api
from ._ffi import Handle, listed, options, record
from ._pixels import Texture

Values = Mapping[str, ArrayLike | Texture]


class Parameter(NamedTuple):
    """A limn.parameter(), or a shader's uniform."""

    name: str
    type: _api.ParameterType
    role: _api.Role
    rows: int
    columns: int
    length: int


def parameters_of(program: Handle | int) -> list[Parameter]:
    return [record(Parameter, info[0]) for info in listed(_api.limn_program_parameter, program)]


def set_value(values: Handle | int, name: str, value: ArrayLike | Texture) -> None:
    if isinstance(value, Texture):
        _api.limn_values_set_texture(values, name, value._handle)
    else:
        numbers = np.ascontiguousarray(value, np.float64)
        _api.limn_values_set(values, name, numbers, numbers.size)


def field_frame(
    program: Handle, view: Sequence[float] | None, time: float, values: Values | None
) -> _api.limn_frame:
    """A frame in which to measure a field. Its size is the one that C takes for a NULL frame."""
    given = values_for(program, values)
    return options(_api.limn_frame, width=800, height=800, view=view, time=time, values=given)


def values_for(program: Handle, values: Values | None) -> Handle | None:
    if not values:
        return None
    handle = _api.limn_values_create(program)
    for name, value in values.items():
        set_value(handle, name, value)
    return handle
