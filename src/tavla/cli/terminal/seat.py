"""The owner's place at a table of the club, for code that blocks on a prompt.

The club's event loop runs only during a call, so Ctrl-C and line editing work as in any program.
"""

import asyncio
import secrets
from collections.abc import Callable, Iterator
from contextlib import AsyncExitStack, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from pydantic import ValidationError

from tavla.club.club import Club
from tavla.club.requests import ActionRequest, NewMatch, Request, Verb
from tavla.club.review.reviewer import LEVEL
from tavla.club.table import Table
from tavla.club.visitor import OWNER
from tavla.errors import TavlaError
from tavla.store import reviews
from tavla.store.database import Database

if TYPE_CHECKING:
    from tavla.engine import Engine

# A server on the same folder may play the computer's turn first, and cannot tell us.
_SECONDS_BETWEEN_LOOKS = 0.25

T = TypeVar("T")
R = TypeVar("R", bound=Request)


class Seat:
    def __init__(self, runner: asyncio.Runner, club: Club, table: Table) -> None:
        self.table = table
        self._run = runner.run
        self._club = club

    @property
    def allowed(self) -> list[Verb]:
        return self.table.allowed(OWNER)

    @property
    def engine_is_warming(self) -> bool:
        return self._club.engines.status == "warming"

    @property
    def awaits_computer(self) -> bool:
        return self.table.session.is_computers_turn and "roll" not in self.allowed

    def act(self, verb: Verb, **details: Any) -> None:
        """Refused as stale if a browser has moved the match on since it was last looked at."""
        if verb == "seed":
            details["seed"] = secrets.token_hex(8)
        request = checked(ActionRequest, after=self.table.match.action_count, type=verb, **details)
        self._run(self.table.act(OWNER, request))

    def look(self) -> None:
        """Catch up with whatever another process has saved."""
        self._run(self._look())

    def wait_for_computer(self) -> None:
        self._run(self._wait_while(lambda: self.awaits_computer))

    def think(self, job: Callable[["Engine"], T]) -> T:
        self._run(self._wait_while(lambda: self.engine_is_warming))
        engines, variant = self._club.engines, self.table.match.rules.variant
        return self._run(self._club.think(OWNER, lambda: job(engines.get(variant))))

    async def _look(self) -> None:
        self.table = await self._club.table(self.table.id, OWNER)

    async def _wait_while(self, busy: Callable[[], bool]) -> None:
        with self.table.watched_by(OWNER) as watcher:
            while busy():
                if not self.engine_is_warming:
                    self._club.engines.require_ready()
                watcher.changed.clear()
                with suppress(TimeoutError):
                    await asyncio.wait_for(watcher.changed.wait(), _SECONDS_BETWEEN_LOOKS)
                await self._look()


@contextmanager
def sit_down(folder: Path, match: NewMatch | str) -> Iterator[Seat]:
    """At a new match, or at the saved one with this id."""
    club, cleanup = Club(Database(folder)), AsyncExitStack()

    def queue_review(table: Table) -> None:
        """The server works it off when it next starts, as it would a game of its own."""
        club.database.write(lambda db: reviews.enqueue(db, [table.id], OWNER.library, LEVEL))

    async def enter() -> Table:
        club.after_game.append(queue_review)
        await cleanup.enter_async_context(club.open())
        if isinstance(match, str):
            return await club.table(match, OWNER)
        return await club.create(OWNER, match)

    with asyncio.Runner() as runner:
        try:
            yield Seat(runner, club, runner.run(enter()))
        finally:
            runner.run(cleanup.aclose())


def checked(kind: type[R], **fields: Any) -> R:
    """The request, or an error of one line in place of Pydantic's report."""
    try:
        return kind(**fields)
    except ValidationError as error:
        first = error.errors()[0]
        raise TavlaError(f"Cannot use that {first['loc'][-1]}. {first['msg']}.") from None
