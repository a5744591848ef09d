"""Long calls let other threads run, and answer Ctrl-C. Left alone, each would take hours."""

import os
import signal
import threading
import unittest
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from support import Case

import numpy as np
from numpy.testing import assert_array_equal

import limn

SLOW = limn.Shader(
    text="""float sdf(vec2 p) {
        float a = p.x;
        for (int i = 0; i < 2000 + int(p.y); i++) a = sin(a * 9. + p.y);
        return length(p) - 1. + .1 * a;
    }"""
).shape()
VIEW = (-1, -1, 1, 1)


class Stop(Exception):
    pass


def stop(done: float) -> None:
    raise Stop


class LongCalls(Case):
    def interrupt(self, call: Callable[[], object]) -> None:
        """The timer's thread needs the interpreter's lock to send its signal."""
        signal.signal(signal.SIGINT, signal.default_int_handler)
        with self.assertRaises(KeyboardInterrupt):
            threading.Timer(0.1, os.kill, (os.getpid(), signal.SIGINT)).start()
            call()
        for thread in threading.enumerate():
            if thread.name == "limn":
                thread.join()
        self.assertEqual(os.listdir(), [])
        self.assertEqual(limn.circle(1).render(9, 9)[4, 4, 0], 255)

    def test_ctrl_c_stops_a_picture_and_leaves_no_file(self) -> None:
        self.interrupt(lambda: SLOW.save("a.png", 1000, 1_000_000, view=VIEW))

    def test_ctrl_c_stops_a_trace(self) -> None:
        self.interrupt(lambda: SLOW.trace(view=VIEW, tolerance=1e-4))

    def test_ctrl_c_stops_distances(self) -> None:
        self.interrupt(lambda: SLOW.inside(np.broadcast_to(np.float32(0.5), (10**9, 2))))

    def test_an_exception_from_progress_cancels_on_any_thread(self) -> None:
        sheet = limn.Sheet()
        with ThreadPoolExecutor() as pool, self.assertRaises(Stop):
            pool.submit(sheet.add, SLOW, view=VIEW, tolerance=1e-4, progress=stop).result()
        self.assertEqual(sheet.layers, [])

    def test_progress_rises_to_one(self) -> None:
        shares: list[float] = []
        SLOW.render(64, 64, view=VIEW, progress=shares.append)
        self.assertEqual(shares, [*sorted(shares[:-1]), 1])

    def test_threads_may_share_a_shape_and_a_font(self) -> None:
        pulse = limn.circle(limn.parameter("r", 1))

        def work(n: int) -> bytes:
            assert_array_equal(pulse.distance(np.zeros((5000, 2)), values={"r": n}), -n)
            return (pulse - limn.text(str(n))).render(32, 32, view=VIEW).tobytes()

        with ThreadPoolExecutor(4) as pool:
            self.assertEqual(list(pool.map(work, range(16))), list(map(work, range(16))))


if __name__ == "__main__":
    unittest.main()
