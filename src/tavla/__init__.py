"""Backgammon: its rules, and an engine that taught itself to play. See docs/library.md."""

from importlib import import_module
from typing import TYPE_CHECKING

from tavla import engine as _engine
from tavla.errors import TavlaError
from tavla.rules import Match, Play, Position, Rules, Stakes, Variant, variant

__all__ = [
    "Engine",
    "Match",
    "Play",
    "Position",
    "Rules",
    "Stakes",
    "TavlaError",
    "Variant",
    "variant",
]

if TYPE_CHECKING:
    from tavla.engine import Engine
else:

    def __getattr__(name: str) -> object:
        """Numba loads only when the engine is asked for."""
        if name in ("analysis", "formats", "rl"):
            return import_module(f"{__name__}.{name}")
        if name != "Engine":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return _engine.Engine
