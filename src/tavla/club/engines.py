"""The engines, one for each variant, compiled in the background while the pages already work."""

import logging
import threading
from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING, Literal

from tavla.club.refusals import N_, UnavailableError
from tavla.rules import Variant, variant

if TYPE_CHECKING:
    from tavla.engine import Engine

log = logging.getLogger(__name__)


class Engines:
    def __init__(self) -> None:
        self.status: Literal["warming", "ready", "failed"] = "ready"

    def warm_up(self, then: Callable[[], None]) -> None:
        """Compile in a thread, and call `then` in it whether that worked or not."""

        def compile_kernels() -> None:
            backgammon = variant("backgammon")
            try:
                _engine(backgammon).best_play(backgammon.start, (3, 1), level="1-ply")
            except Exception:
                log.exception("The engine could not start")
                self.status = "failed"
            else:
                log.info("The engine is ready")
                self.status = "ready"
            then()

        self.status = "warming"
        threading.Thread(target=compile_kernels, name="warm-up", daemon=True).start()

    def require_ready(self) -> None:
        if self.status == "warming":
            raise UnavailableError("warming_up", N_("The computer is still warming up."))
        if self.status == "failed":
            message = N_("The computer could not start. The server's log says why.")
            raise UnavailableError("engine_failed", message)

    def get(self, game: Variant) -> "Engine":
        """May load a net, so call it from a job of the work queue."""
        return _engine(game)


@cache
def _engine(game: Variant) -> "Engine":
    from tavla.engine import Engine  # NumPy alone would delay the first page.

    return Engine(game)
