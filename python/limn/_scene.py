"""Scenes: layers of paint."""

import contextlib
import ctypes
from collections.abc import Iterator, Sequence

from . import _api
from ._calls import run
from ._ffi import Handle
from ._operands import ColorLike, Field, Numeric, color_term, field_term, number_term
from ._picture import Picture
from ._sources import Compiled
from ._terms import SCENE, Term, checked, replay
from ._values import Values


class Scene(Picture):
    """A picture that starts out transparent. Each call paints a layer over what it holds.

    It shows `view`, or else -1 to 1 across its shorter side. With `pixels`, y runs down and it
    shows its own pixels.
    """

    def __init__(self, *, view: Sequence[float] | None = None, pixels: bool = False) -> None:
        self._view, self._uses_pixels = view, pixels
        self._terms: list[Term] = []
        self._compiled: Compiled | None = None

    def __getstate__(self) -> dict[str, object]:
        """A copy or a pickle gets its own layers, and no program."""
        return {**vars(self), "_terms": list(self._terms), "_compiled": None}

    def _add(self, term: Term) -> None:
        self._terms.append(term)
        self._compiled = None

    def _source(self) -> Compiled:
        if not self._compiled:
            scene = _api.limn_scene_create()
            if self._uses_pixels:
                _api.limn_scene_use_pixels(scene)
            replay(self._terms, scene)
            self._compiled = Compiled(run(_api.limn_compile, scene))
        return self._compiled

    def _default_view(self, time: float, values: Values | None) -> Sequence[float] | None:
        return self._view

    def clear(self) -> None:
        """Removes every layer."""
        self._terms, self._compiled = [], None

    def background(self, color: ColorLike) -> None:
        """Paints everywhere, so it comes first."""
        self._add(checked(_api.limn_background, SCENE, color_term("color", color)))

    def fill(self, shape: Field, color: ColorLike) -> None:
        inside, ink = field_term("shape", shape), color_term("color", color)
        self._add(checked(_api.limn_fill, SCENE, inside, ink))

    def stroke(self, shape: Field, width: float, color: ColorLike) -> None:
        """Paints a line that is centred on the edge."""
        edge, ink = field_term("shape", shape), color_term("color", color)
        self._add(checked(_api.limn_stroke, SCENE, edge, width, ink))

    def paint(self, coverage: Numeric, color: ColorLike) -> None:
        """Inks each pixel by a share from 0 to 1, such as shape.cover_shadow(0.1)."""
        share, ink = number_term("coverage", coverage), color_term("color", color)
        self._add(checked(_api.limn_paint, SCENE, share, ink))

    def set_blend(self, blend: _api.Blend) -> None:
        """How the layers and groups that follow meet what is under them."""
        self._add(Term(_api.limn_set_blend, SCENE, blend))

    def set_id(self, id: int) -> None:
        """What pick() returns for the layers that follow. With 0, it passes through them."""
        self._add(Term(_api.limn_set_id, SCENE, id))

    @contextlib.contextmanager
    def _between(self, push: Term, pop: Term) -> Iterator[None]:
        self._add(push)
        try:
            yield
        finally:
            self._add(pop)

    def clip(self, shape: Field) -> contextlib.AbstractContextManager[None]:
        """The layers of a `with` block show only inside the shape."""
        push = Term(_api.limn_push_clip, SCENE, field_term("shape", shape))
        return self._between(push, Term(_api.limn_pop_clip, SCENE))

    def group(self, opacity: float = 1) -> contextlib.AbstractContextManager[None]:
        """The layers of a `with` block form one picture, which is laid on at this opacity."""
        pop = Term(_api.limn_pop_group, SCENE, opacity)
        return self._between(Term(_api.limn_push_group, SCENE), pop)

    def pick(
        self,
        x: float,
        y: float,
        width: int,
        height: int,
        *,
        reach: float = 0,
        view: Sequence[float] | None = None,
        time: float = 0,
        values: Values | None = None,
    ) -> int:
        """The id of the top layer at a point of the picture, in pixels from its top left, or 0."""
        frame = self._frame(view, time, values, width=width, height=height)
        found = ctypes.c_uint64()

        def find(engine: Handle, program: Handle | int) -> None:
            _api.limn_engine_pick(engine, program, frame, x, y, reach, ctypes.byref(found))

        self._draw(find, frame, values, None, None)
        return found.value
