"""Reviewing matches in the background, a slice at a time, from a queue that is kept on disk."""

import asyncio
import logging
import sqlite3
import time
from collections import deque
from collections.abc import AsyncIterator, Callable, Iterable, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from typing import TypeVar

from tavla.analysis import Decision
from tavla.analysis.choices import Moment, moments
from tavla.analysis.verdicts import judge
from tavla.club.club import Club
from tavla.club.refusals import TooOftenError, UnavailableError
from tavla.club.review import findings
from tavla.club.session import Session
from tavla.club.table import Table
from tavla.club.work import Lane
from tavla.store import matches, reviews
from tavla.store.database import StorageError
from tavla.store.matches import Header
from tavla.store.reviews import Waiting

LEVEL = "2-ply"
_SLICE_SECONDS = 0.4
_SECONDS_BETWEEN_TRIES = 0.5

T = TypeVar("T")

log = logging.getLogger(__name__)


@dataclass
class _Job:
    waiting: Waiting
    header: Header
    #: The games still to do, with their moments.
    games: deque[tuple[int, list[Moment]]]
    #: The verdicts so far on the first of them.
    judged: list[Decision] = field(default_factory=list)
    done: int = 0
    total: int = 0


class Reviewer:
    """Each library has one slice in the work queue at most, so all get an equal share."""

    def __init__(self, club: Club) -> None:
        self._club = club
        self._tasks: dict[str, asyncio.Task[None]] = {}
        self._jobs: dict[str, _Job] = {}
        self._keeping = asyncio.Lock()
        self._loop: asyncio.AbstractEventLoop | None = None

    @asynccontextmanager
    async def open(self) -> AsyncIterator[None]:
        """Go on with what was waiting when the club last closed."""
        self._loop = asyncio.get_running_loop()
        self._club.after_game.append(self._after_game)
        with self._club.database.read() as connection:
            for library in reviews.queues(connection):
                self._wake(library)
        try:
            yield
        finally:
            self._loop = None
            tasks = list(self._tasks.values())
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

    async def ask(self, match_ids: Sequence[str], library: str, level: str = LEVEL) -> None:
        """The caller has checked that these matches may be analysed."""
        await self._club.write(lambda db: reviews.enqueue(db, match_ids, library, level))
        self._wake(library)

    async def withdraw(self, library: str, match_id: str | None = None) -> None:
        await self._club.write(lambda db: reviews.withdraw(db, library, match_id))

    def progress(self, match_id: str) -> float:
        """The share that is done. Any thread may ask."""
        jobs = (job for job in list(self._jobs.values()) if job.header.id == match_id)
        return next((job.done / job.total for job in jobs if job.total), 0.0)

    async def keep(
        self, header: Header, game: int, found: Iterable[Decision], level: str = ""
    ) -> None:
        async with self._keeping:
            with suppress(sqlite3.IntegrityError):  # The match was deleted meanwhile.
                await asyncio.to_thread(
                    findings.keep, self._club.database, header, game, found, level
                )

    def _after_game(self, table: Table) -> None:
        loop = self._loop
        if not (loop and table.session.allows_hints):
            return
        with self._club.database.read() as connection:
            members = matches.members(connection, table.id)
        # A spectator's library may be in there too, but any one will do.
        library = min(members)
        # Queued for writing at once, so that a shutdown cannot lose it.
        saved = self._club.database.write(
            lambda db: reviews.enqueue(db, [table.id], library, LEVEL)
        )
        saved.add_done_callback(lambda _: loop.call_soon_threadsafe(self._wake, library))

    def _wake(self, library: str) -> None:
        if self._loop and library not in self._tasks:
            self._tasks[library] = asyncio.create_task(self._serve(library))

    async def _serve(self, library: str) -> None:
        try:
            while waiting := self._next(library):
                try:
                    await self._advance(library, waiting)
                except StorageError as error:
                    log.error("The review of match %s is held up: %s", waiting.match_id, error)
                    await asyncio.sleep(10 * _SECONDS_BETWEEN_TRIES)
                except Exception:
                    log.exception("Match %s could not be reviewed", waiting.match_id)
                    await self._finish(waiting)
        finally:
            del self._tasks[library]
            self._jobs.pop(library, None)

    def _next(self, library: str) -> Waiting | None:
        with self._club.database.read() as connection:
            return reviews.next_in_queue(connection, library)

    async def _advance(self, library: str, waiting: Waiting) -> None:
        job = self._jobs.get(library)
        if job is None or job.waiting != waiting:
            job = await in_background(self._club, library, partial(self._plan, waiting, job))
            if job is None:  # The match was deleted, and its place in the queue with it.
                return
            self._jobs[library] = job
        if not job.games:
            await self._finish(waiting)
            return
        game, found = job.games[0]
        if len(job.judged) < len(found):
            await in_background(self._club, library, partial(self._judge_slice, job))
        else:
            await self.keep(job.header, game, job.judged, waiting.level)
            job.games.popleft()
            job.judged = []

    async def _finish(self, waiting: Waiting) -> None:
        await self._club.write(lambda connection: reviews.mark_done(connection, waiting))

    def _plan(self, waiting: Waiting, earlier: _Job | None) -> _Job | None:
        with self._club.database.read() as connection:
            header = matches.find(connection, waiting.match_id)
            if header is None:
                return None
            levels = reviews.levels(connection, header.id)
            session = Session(header, matches.replay(connection, header))
        games: dict[int, list[Moment]] = {
            game: []
            for game in findings.ended_games(session)
            if levels.get(game, "") < waiting.level
        }
        for moment in moments(session.match) if games else ():
            games.get(moment.game, []).append(moment)
        job = _Job(waiting, header, deque(games.items()), total=sum(map(len, games.values())))
        # Asked for again, as each player's page does: what was judged so far still stands.
        if earlier and earlier.waiting[:2] == waiting[:2] and earlier.games and job.games:
            job.judged = earlier.judged if earlier.games[0][0] == job.games[0][0] else []
            job.done = len(job.judged)
        return job

    def _judge_slice(self, job: _Job) -> None:
        engine = self._club.engines.get(job.header.rules.variant)
        deadline = time.monotonic() + _SLICE_SECONDS
        for moment in job.games[0][1][len(job.judged) :]:
            job.judged.append(judge(engine, moment, job.waiting.level))
            job.done += 1
            if time.monotonic() > deadline:
                return
            self._club.work.give_way()


async def in_background(
    club: Club, library: str, job: Callable[[], T], lane: Lane = Lane.BACKGROUND
) -> T:
    """Run a piece of engine work, waiting for as long as the engine warms up or has no room."""
    while True:
        with suppress(TooOftenError, UnavailableError):
            if club.engines.status != "warming":
                future = club.work.submit(lane, library, job)
                break
        await asyncio.sleep(_SECONDS_BETWEEN_TRIES)
    return await asyncio.wrap_future(future)
