"""Long calls, which answer Ctrl-C and report their progress.

Python handles a signal only on its main thread, and only outside C. So the call runs on another
thread while this one waits, and a flag that the library's callback reads cancels it.
"""

import ctypes
import threading
from collections.abc import Callable
from typing import TypeVar

from ._ffi import Handle, symbol

T = TypeVar("T")
Progress = Callable[[float], object]

_POLL_SECONDS = 0.05
_GRACE_SECONDS = 0.25  # A call that does not stop this soon is left to finish by itself.
_REPORT = ctypes.cast(symbol("limn_python_report"), ctypes.c_void_p)


class Watch(ctypes.Structure):
    """What one call shares with the thread that waits for it, as in watch.h."""

    _fields_ = [("done", ctypes.c_double), ("is_cancelled", ctypes.c_bool)]


class Reporter:
    """The callback of a C object, which reports to the watch of that object's current call."""

    def __init__(self, watch: Watch | None = None) -> None:
        self._current = ctypes.pointer(watch or Watch())
        self.members = {"progress": _REPORT, "user": ctypes.pointer(self._current)}

    def report_to(self, watch: Watch) -> None:
        self._current.contents = watch


def run_watched(work: Callable[[Watch], T], progress: Progress | None) -> T:
    """Runs the work, and cancels it if a signal's handler or `progress` raises an exception."""
    watch = Watch()
    if not progress and threading.current_thread() is not threading.main_thread():
        return work(watch)
    results: list[T] = []
    errors: list[BaseException] = []
    finished = threading.Event()

    def serve() -> None:
        try:
            results.append(work(watch))
        except BaseException as error:
            errors.append(error)
        finished.set()

    try:
        threading.Thread(target=serve, name="limn", daemon=True).start()
        while not finished.wait(_POLL_SECONDS):
            if progress:
                progress(watch.done)
    except BaseException:
        watch.is_cancelled = True
        finished.wait(_GRACE_SECONDS)
        errors.clear()
        raise
    if errors:
        raise errors.pop()  # left in the list, it would form a cycle with its traceback
    if progress:
        progress(1.0)
    return results[0]


def run(function: Callable[..., T], *arguments: object) -> T:
    """The same for a call that has no callback. After Ctrl-C its result is thrown away."""
    return run_watched(lambda watch: function(*arguments), None)


def run_locked(handle: Handle, function: Callable[..., T], *arguments: object) -> T:
    """As run(), for a function of an object that only one thread may use at a time."""
    return run_watched(lambda watch: handle.call(function, *arguments), None)
