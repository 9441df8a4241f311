"""The club: all the tables, and who may come to which."""

import asyncio
import logging
import sqlite3
import time
from collections import OrderedDict
from collections.abc import AsyncIterator, Callable, Collection
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from typing import TypeVar

from tavla.club import options
from tavla.club.engines import Engines
from tavla.club.refusals import N_, ConflictError
from tavla.club.requests import NewMatch, Rematch
from tavla.club.session import Session
from tavla.club.steward import Computer, Steward
from tavla.club.table import ScriptedThrow, Table, Write, hints_are_off, no_such_match
from tavla.club.visitor import Visitor
from tavla.club.work import Lane, WorkQueue
from tavla.errors import TavlaError
from tavla.rules import Match, Position
from tavla.store import friends, matches
from tavla.store.database import Database

_IDLE_SECONDS = 120
_OPENING_ACTIONS = 6

T = TypeVar("T")

log = logging.getLogger(__name__)


class Club:
    """Lives on one event loop, inside `async with club.open()`."""

    def __init__(
        self,
        database: Database,
        throw: ScriptedThrow | None = None,
        computer: Computer | None = None,
    ) -> None:
        self.database = database
        self.work = WorkQueue()
        self.engines = Engines()
        self.after_game: list[Callable[[Table], None]] = []
        """Called on the event loop when a game or a match has ended. They must not block."""
        self._throw = throw
        self._needs_engine = computer is None
        self._steward = Steward(self.work, self.engines, computer)
        self._tables: dict[str, Table] = {}
        self._last_used: OrderedDict[str, float] = OrderedDict()

    @asynccontextmanager
    async def open(self) -> AsyncIterator[None]:
        loop = asyncio.get_running_loop()

        def wake_tables() -> None:
            with suppress(RuntimeError):  # The club closed before the engine was ready.
                loop.call_soon_threadsafe(self._engine_changed)

        if self._needs_engine:
            self.engines.warm_up(then=wake_tables)
        try:
            yield
        finally:
            await self._steward.close()
            await asyncio.gather(*map(_save_clock, self._loaded()))
            self.work.close()
            self.database.close()

    async def write(self, change: Callable[[sqlite3.Connection], T]) -> T:
        return await asyncio.wrap_future(self.database.write(change))

    async def think(self, visitor: Visitor, job: Callable[[], T], lane: Lane = Lane.QUICK) -> T:
        """Run engine work for a visitor, after the computer's live turns."""
        self.engines.require_ready()
        return await asyncio.wrap_future(self.work.submit(lane, visitor.library, job))

    def may_see(self, match_id: str, visitor: Visitor) -> bool:
        if visitor.is_owner:
            return True
        with self.database.read() as connection:
            return visitor.library in matches.members(connection, match_id)

    async def table(self, match_id: str, visitor: Visitor) -> Table:
        return await self._table(match_id, None if visitor.is_owner else visitor.library)

    async def table_for_anyone(self, match_id: str) -> Table:
        """For callers that have checked the visitor's right to it some other way."""
        return await self._table(match_id, None)

    async def _table(self, match_id: str, library: str | None) -> Table:
        with self.database.glance() as connection:
            saved_at = matches.last_updated(connection, match_id, library)
        if saved_at is None:
            raise no_such_match()
        self._clear_idle_tables(but=match_id)
        if match_id not in self._tables:
            self._tables[match_id] = Table(self.database, match_id, self._changed, self._throw)
        table = self._tables[match_id]
        if table.saved_at != saved_at:
            async with table.lock:
                if table.saved_at is None or table.saved_at < saved_at:
                    await table.load()
        return table

    async def create(self, host: Visitor, request: NewMatch) -> Table:
        header, save = _opening_write(options.new_match(request, host), {host.library})
        await self.write(save)
        log.info("Match %s: %s, %s", header.id, header.rules.variant.name, header.opponent)
        return await self.table_for_anyone(header.id)

    async def rematch(self, table: Table, visitor: Visitor, request: Rematch) -> Table:
        """A new match on the same terms. Friends who both ask for one get the same one."""
        async with table.lock:
            table.require_seats(visitor)
            if table.header.opponent == "imported":
                raise ConflictError("imported", N_("An imported match has no rematch."))
            between_friends = table.header.opponent == "friend"
            if between_friends and not table.header.finished:
                raise ConflictError("not_over", N_("Finish or resign the match first."))
            with self.database.read() as connection:
                libraries = matches.members(connection, table.id)
                header = matches.find(connection, table.header.details.get("rematch", ""))
            if header is None:
                game = request.same_dice_as_game
                session = table.session
                start = options.replay(session, game) if game else options.rematch(session)
                header, save = _opening_write(start, libraries)
                if between_friends:
                    await table.commit(
                        header=table.header.with_details(rematch=header.id), also=save
                    )
                else:
                    await self.write(save)
        return await self.table(header.id, visitor)

    async def delete(self, table: Table, visitor: Visitor) -> None:
        """Take the match out of the visitor's library; it goes for good once it is in nobody's.

        The owner may also delete, for everyone, a match that the owner has no part in.
        """

        def remove(connection: sqlite3.Connection) -> bool:
            others = matches.members(connection, table.id)
            withdrawn = None in table.header.holders and table.seats_of(visitor)
            if visitor.library in others and len(others) > 1 and not withdrawn:
                matches.remove_member(connection, table.id, visitor.library)
                return False
            matches.delete(connection, table.id)
            return True

        async with table.lock:
            table.deleted = await self.write(remove)
        for watcher in table.watchers:
            watcher.dismissed = table.deleted or not self.may_see(table.id, watcher.visitor)
        table.announce()
        self._steward.attend(table)

    def require_hints_for(self, position: Position, visitor: Visitor) -> None:
        self.require_hints_for_all([position], visitor)

    def require_hints_for_all(self, positions: Collection[Position], visitor: Visitor) -> None:
        """Refuse to analyse a position that stands on the board of friends who allow no hints."""
        sides = {*positions, *(position.flipped() for position in positions)}
        for table in self._loaded():
            session, match = table.session, table.match
            if session.allows_hints or session.turn is None or match.position not in sides:
                continue
            # Openings belong to everybody: only those at the table are kept from them.
            is_opening = match.action_count - match.games[-1].first_action < _OPENING_ACTIONS
            if not is_opening or table.seats_of(visitor):
                raise hints_are_off()

    def _changed(self, table: Table, before: Session) -> None:
        self._steward.attend(table)
        match_ended = table.header.finished and not before.header.finished
        if match_ended:
            log.info("Match %s ended %s-%s", table.id, *table.header.score)
        if match_ended or (table.match.result and not before.match.result):
            for hook in self.after_game:
                try:
                    hook(table)
                except Exception:  # The action is saved, so it must still be acknowledged.
                    log.exception("A hook failed after a game of match %s", table.id)

    def _engine_changed(self) -> None:
        for table in self._loaded():
            table.announce()
            self._steward.attend(table)

    def _loaded(self) -> list[Table]:
        return [t for t in self._tables.values() if t.saved_at is not None and not t.deleted]

    def _clear_idle_tables(self, but: str) -> None:
        now = time.monotonic()
        self._last_used[but] = now
        self._last_used.move_to_end(but)
        while now - next(iter(self._last_used.values())) > _IDLE_SECONDS:
            match_id, _ = self._last_used.popitem(last=False)
            table = self._tables[match_id]
            if table.watchers or table.lock.locked() or self._steward.is_attending(table):
                self._last_used[match_id] = now
            else:
                del self._tables[match_id]


def _opening_write(start: options.Start, libraries: set[str]) -> tuple[matches.Header, Write]:
    header, actions = start
    header = replace(header, score=Match(header.rules, actions).score)

    def save(connection: sqlite3.Connection) -> None:
        matches.insert(connection, header, libraries)
        matches.append(connection, header.id, 0, actions)
        if header.opponent == "friend":
            friends.add_links(connection, header.id)

    return header, save


async def _save_clock(table: Table) -> None:
    if table.clock and table.clock.running is not None:
        with suppress(TavlaError):
            async with table.lock:
                await table.commit()
