"""Engines: the threads and scratch memory that draw."""

import contextlib
import os
import threading
from collections.abc import Iterator
from typing import Literal

from . import _api
from ._calls import Reporter, Watch
from ._errors import refusal
from ._ffi import Handle, options

_CREATORS = {"cpu": _api.limn_engine_create, "gl": _api.limn_engine_create_gl}


class Engine:
    """How pictures are computed. Without one, each Python thread draws on all the cores."""

    def __init__(
        self, device: Literal["cpu", "gl"] = "cpu", *, threads: int = 0, max_steps: int = 0
    ) -> None:
        if device not in _CREATORS:
            raise refusal(f"device is {device!r}, and must be cpu or gl")
        self._create, self._reporter = _CREATORS[device], Reporter()
        self._options = options(
            _api.limn_engine_options, threads=threads, max_steps=max_steps, **self._reporter.members
        )
        self._open()

    def _open(self) -> None:
        process = self._process = os.getpid()
        self._handle = self._create(self._options)
        # A forked process has none of the engine's threads, and would wait for them for ever.
        destroy, current_process = _api.limn_engine_destroy.raw, os.getpid

        def release(address: int) -> None:
            if current_process() == process:
                destroy(address)

        self._handle.release = release

    @contextlib.contextmanager
    def _use(self, watch: Watch) -> Iterator[Handle]:
        if self._process != os.getpid():
            self._open()
        with self._handle.lock:
            self._reporter.report_to(watch)
            yield self._handle


_local = threading.local()


def default_engine() -> Engine:
    if not hasattr(_local, "engine"):
        _local.engine = Engine()
    engine: Engine = _local.engine
    return engine
