"""GLSL fragment shaders, as pictures and as shapes."""

import ctypes
import warnings
from collections.abc import Iterable, Mapping

from . import _api
from ._calls import run, run_locked
from ._errors import LimnWarning
from ._ffi import FileName, Handle, converter, decode, fill, listed, options
from ._picture import Picture
from ._shape import Shape
from ._sources import Pipeline
from ._terms import SCENE, checked
from ._values import Values


def _strings(name: str, items: Iterable[FileName]) -> ctypes.Array[ctypes.c_char_p]:
    if isinstance(items, str):
        raise TypeError(f"{name} must be a list, not a string")
    encoded = [converter(ctypes.c_char_p)(name, item) for item in items]
    return (ctypes.c_char_p * (len(encoded) + 1))(*encoded)


class Shader(Picture):
    """A shader of any number of passes, from a file, its `text`, or an `expression` in `vec2 p`.

    Like uniforms in OpenGL, the values that it is given stay set. Its buffers last from one
    `index` to the next. The options are those of limn_shader.
    """

    def __init__(
        self,
        path: FileName | None = None,
        *,
        text: str | None = None,
        expression: str | None = None,
        field: str | None = None,
        style: _api.Style = "fill",
        host: str | None = None,
        defines: Mapping[str, object] | None = None,
        include_folders: Iterable[FileName] = (),
        common_files: Iterable[FileName] = (),
    ) -> None:
        self._options = options(_api.limn_shader, path=path, text=text, expression=expression)
        fill(self._options, field=field, style=style, host=host)
        fill(
            self._options,
            defines=_strings("defines", [f"{k}={v}" for k, v in (defines or {}).items()]),
            include_folders=_strings("include_folders", include_folders),
            common_files=_strings("common_files", common_files),
        )
        self._pipeline = Pipeline(run(_api.limn_compile_pipeline, self._options))
        for info in self._pipeline.passes():
            for warning in listed(_api.limn_program_warning, info.program):
                warnings.warn(decode(warning), LimnWarning, stacklevel=2)

    def _source(self) -> Pipeline:
        return self._pipeline

    def set(self, values: Values) -> None:
        """Sets uniforms by name, in every pass that has them."""
        self._pipeline.set(values)

    def set_sampler(self, sampler: str, source: str, pass_name: str | None = None) -> None:
        """Makes a sampler read a picture file, a shader file, "self" or a pass, as --set does."""
        connect = _api.limn_pipeline_set_sampler
        run_locked(self._pipeline.handle, connect, pass_name, sampler, source, self._options)

    def restart(self) -> None:
        """Clears the buffers, so that the next picture is computed from frame 0."""
        self._pipeline.handle.call(_api.limn_pipeline_restart)

    def shape(self) -> Shape:
        """Its field as a shape, whose parameters are the uniforms at their initial values."""
        with self._pipeline.handle.lock:
            program = Handle(self._pipeline.passes()[-1].program, owner=self._pipeline.handle)
            return Shape(checked(_api.limn_program_shape, SCENE, program))
