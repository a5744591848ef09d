"""What gives a picture its program for each frame: one that is compiled, or a pipeline."""

import contextlib
from collections.abc import Iterator

from . import _api
from ._ffi import Handle, fill, listed
from ._values import Parameter, Values, parameters_of, set_value, values_for


class Compiled:
    def __init__(self, handle: Handle) -> None:
        self.handle = handle

    def parameters(self) -> list[Parameter]:
        return parameters_of(self.handle)

    @contextlib.contextmanager
    def seek(
        self, engine: Handle, frame: _api.limn_frame, values: Values | None
    ) -> Iterator[Handle | int]:
        """Puts the values in the frame, and lends the program."""
        fill(frame, values=values_for(self.handle, values))
        yield self.handle


class Pipeline:
    def __init__(self, handle: Handle) -> None:
        self.handle = handle

    def passes(self) -> list[_api.limn_pass_info]:
        """Hold the lock while using them."""
        return [info[0] for info in listed(_api.limn_pipeline_pass, self.handle)]

    def parameters(self) -> list[Parameter]:
        with self.handle.lock:
            return list({p: 0 for info in self.passes() for p in parameters_of(info.program)})

    def set(self, values: Values) -> None:
        """Sets each in all the passes that have it. If none has, the last says what is wrong."""
        with self.handle.lock:
            passes = self.passes()
            names = [{p.name for p in parameters_of(info.program)} for info in passes]
            for name, value in values.items():
                spellings = {name, name.rpartition("[")[0]}  # it may be an array's element
                having = [info for info, own in zip(passes, names) if own & spellings]
                for info in having or passes[-1:]:
                    set_value(info.values, name, value)

    @contextlib.contextmanager
    def seek(
        self, engine: Handle, frame: _api.limn_frame, values: Values | None
    ) -> Iterator[Handle | int]:
        with self.handle.lock:
            if values:
                self.set(values)
            last = _api.limn_pipeline_seek(self.handle, engine, frame, None)[0]
            frame.values = last.values
            yield last.program


Source = Compiled | Pipeline
