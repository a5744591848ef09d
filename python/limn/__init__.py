"""Shapes as 2D signed distance fields: combine, measure, draw, trace and bake them.

    washer = limn.circle(10) - limn.circle(5)
    washer.distance(0, 0)
    washer.trace().save("washer.svg")
"""

# flake8: noqa: F401, F403
from . import _api
from ._atlas import Atlas as Atlas, Glyph as Glyph, Region as Region
from ._catalogue import *
from ._engine import Engine as Engine
from ._errors import (
    ArgumentError as ArgumentError,
    EmptyError as EmptyError,
    EndlessError as EndlessError,
    Error as Error,
    FileError as FileError,
    LimnWarning as LimnWarning,
    OutOfMemoryError as OutOfMemoryError,
    SourceError as SourceError,
)
from ._number import Number as Number
from ._operands import Color as Color, ColorLike as ColorLike, Field as Field, Numeric as Numeric
from ._outline import Nearest as Nearest, Outline as Outline
from ._path import Artwork as Artwork, Path as Path, Pen as Pen, weld as weld
from ._picture import Bounds as Bounds, Picture as Picture, Program as Program
from ._pixels import Texture as Texture
from ._scene import Scene as Scene
from ._shader import Shader as Shader
from ._shape import Shape as Shape
from ._sheet import Finding as Finding, Layer as Layer, Polyline as Polyline, Sheet as Sheet
from ._text import Font as Font, FontMetrics as FontMetrics, text as text
from ._values import Parameter as Parameter, Values as Values

__version__: str = _api.limn_version().decode()

# Tracebacks and help() then show the names that users write.
for _class in list(globals().values()):
    if isinstance(_class, type) and _class.__module__.startswith("limn._"):
        _class.__module__ = __name__
