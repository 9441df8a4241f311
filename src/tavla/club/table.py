"""A match in progress: one change at a time, each on disk before anyone hears of it."""

import asyncio
import sqlite3
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from tavla import rules
from tavla.club import intents
from tavla.club.clock import Clock
from tavla.club.events import Event, Node, graph_in
from tavla.club.refusals import N_, ConflictError, ForbiddenError, NotFoundError, TooOftenError
from tavla.club.requests import ActionRequest, PlayRequest, Verb
from tavla.club.session import LONG_MATCH, Session, restore
from tavla.club.visitor import Visitor
from tavla.rules import Action, Dice, Match
from tavla.store import friends, matches
from tavla.store.database import Database, StorageError
from tavla.store.matches import Header

CHAT_LINES_KEPT = 50
MAX_WATCHERS = 200
MAX_WATCHERS_A_VISITOR = 8

# A file of 2,000 games takes seconds to replay. Such matches wait for one another, and no others.
_SHORT_REPLAYS = ThreadPoolExecutor(2, "replay")
_LONG_REPLAYS = ThreadPoolExecutor(1, "long-replay")

ScriptedThrow = Callable[[bool], Dice]
Write = Callable[[sqlite3.Connection], object]


@dataclass(eq=False)
class Watcher:
    """An open page. It is only told that something changed, so a slow one builds no backlog."""

    visitor: Visitor
    changed: asyncio.Event = field(default_factory=asyncio.Event)
    dismissed: bool = False


def no_such_match() -> NotFoundError:
    return NotFoundError("no_such_match", N_("There is no such match, or it is not yours."))


def stale() -> ConflictError:
    return ConflictError("stale", N_("The match has moved on. Nothing was changed."))


class Table:
    """Use it from the club's event loop only, and hold `lock` around a `commit`."""

    session: Session

    def __init__(
        self,
        database: Database,
        match_id: str,
        after_change: Callable[["Table", Session], None],
        throw: ScriptedThrow | None = None,
    ) -> None:
        self.id = match_id
        self.lock = asyncio.Lock()
        self.events: list[Event] = []
        self.chat: list[friends.Line] = []
        self.links: dict[str, str] = {}
        self.clock: Clock | None = None
        self.watchers: set[Watcher] = set()
        self.revision = 0
        self.saved_at: float | None = None
        self.deleted = False
        # With typed dice: the action count at which the computer chose to roll and not to double.
        self.computer_rolls_at: int | None = None
        self._database = database
        self._after_change = after_change
        self._scripted_throw = throw
        self._graph: list[Node] | None = None

    @property
    def header(self) -> Header:
        return self.session.header

    @property
    def match(self) -> Match:
        return self.session.match

    def seats_of(self, visitor: Visitor) -> list[int]:
        return visitor.seats(self.header.holders)

    def require_seats(self, visitor: Visitor) -> list[int]:
        if seats := self.seats_of(visitor):
            return seats
        raise ForbiddenError("no_seat", N_("Only the players of this match can do that."))

    def require_hints(self) -> None:
        """Every route that analyses a stored match calls this first."""
        if not self.session.allows_hints:
            raise hints_are_off()

    def allowed(self, visitor: Visitor) -> list[Verb]:
        verbs = self.session.allowed(self.seats_of(visitor))
        return ["roll", *verbs] if verbs and self._computer_awaits_dice else verbs

    def events_after(self, number: int) -> list[Event]:
        """The last `LONG_MATCH` of them at most."""
        wanted = min(self.match.action_count - number, LONG_MATCH)
        return self.events[-wanted:] if wanted > 0 else []

    def graph(self) -> list[Node]:
        self._graph = self._graph or graph_in(self.match)
        return self._graph

    def throw(self, seat: int | None) -> Dice:
        if self._scripted_throw:
            return self._scripted_throw(seat is None)
        return self.session.next_throw(seat)

    def check(self, visitor: Visitor, request: PlayRequest) -> rules.Play:
        """The play that the request would make. Changes nothing."""
        seat = intents.acting_seat(self.session, self.require_seats(visitor))
        intents.require_started(self.session)
        play = self.match.apply(intents.move_for(self.match, seat, request)).last_play
        assert play
        return play

    async def act(self, visitor: Visitor, request: ActionRequest) -> None:
        async with self.lock:
            seats = self.require_seats(visitor)
            await self.enforce_clock()
            if request.after != self.match.action_count:
                raise stale()
            if request.type == "seed":
                await self._take_seed(seats, intents.required(request.seed, "seed"))
                return
            intents.require_started(self.session)
            if request.type == "end":
                await self._end(seats)
                return
            if request.type == "roll" and self._computer_awaits_dice:
                seats = [self.match.turn]
            await self.commit([intents.action_for(self.session, seats, request, self.throw)])

    async def enforce_clock(self) -> None:
        clock = self.clock
        if clock and clock.running is not None and time.monotonic() >= clock.deadline:
            await self.commit([rules.TimeOut(clock.running)])

    async def commit(
        self,
        actions: Sequence[Action] = (),
        header: Header | None = None,
        also: Write | None = None,
    ) -> None:
        """Save the actions, a changed header and whatever `also` writes, all or nothing."""
        before = self.session
        session, events = replace(before, header=header or before.header).after(actions)
        header = replace(session.header, updated=max(time.time(), before.header.updated + 1e-3))
        if clock := self.clock:
            # Offering to resign must not buy a fresh delay.
            fresh = before.phase != "resign"
            clock = clock.at(time.monotonic()).switched(session.turn, with_delay=fresh)
            header = header.with_details(clock=header.details["clock"] | {"bank": clock.bank})

        def save(connection: sqlite3.Connection) -> None:
            # Another process, such as `tavla play`, may have the same match open.
            if not matches.update(connection, header, if_updated=before.header.updated):
                raise stale()
            matches.append(connection, self.id, before.match.action_count, actions)
            if also:
                also(connection)

        try:
            await asyncio.wrap_future(self._database.write(save))
        except StorageError:
            if self.clock:  # Nobody pays for the time in which the server could not save.
                self.clock = replace(self.clock, since=time.monotonic())
            raise
        self.session, self.saved_at = replace(session, header=header), header.updated
        self.events += events
        if clock and session.turn != before.turn:  # It starts when the player can hear of it.
            clock = replace(clock, since=time.monotonic())
        self.clock = clock
        self._graph = None
        self.announce()
        self._after_change(self, before)

    async def load(self) -> None:
        """Replay the stored match. Its clock starts from the last save, with a fresh delay."""
        with self._database.read() as connection:
            is_long = matches.count_actions(connection, self.id) > LONG_MATCH
        reading = (_LONG_REPLAYS if is_long else _SHORT_REPLAYS).submit(self._read)
        self.session, self.events, self.chat, self.links = await asyncio.wrap_future(reading)
        self.saved_at, self._graph = self.header.updated, None
        if saved := self.header.details.get("clock"):
            clock = Clock(saved["delay"], tuple(saved["bank"]), since=time.monotonic())
            self.clock = clock.switched(self.session.turn)
        self.announce()
        self._after_change(self, self.session)

    def announce(self) -> None:
        # Milliseconds since 1970, so that revisions go on growing after a restart.
        self.revision = max(self.revision + 1, time.time_ns() // 1_000_000)
        for watcher in self.watchers:
            watcher.changed.set()

    @contextmanager
    def watched_by(self, visitor: Visitor) -> Iterator[Watcher]:
        own = sum(watcher.visitor == visitor for watcher in self.watchers)
        crowded = len(self.watchers) >= MAX_WATCHERS and not self.seats_of(visitor)
        if own >= MAX_WATCHERS_A_VISITOR or crowded:
            raise TooOftenError("too_many_sockets", N_("This match is open in too many pages."))
        watcher = Watcher(visitor)
        self.watchers.add(watcher)
        self.announce()
        try:
            yield watcher
        finally:
            self.watchers.discard(watcher)
            self.announce()

    @property
    def _computer_awaits_dice(self) -> bool:
        return self.computer_rolls_at == self.match.action_count

    async def _take_seed(self, seats: Sequence[int], seed: str) -> None:
        seeds = self.session.seeds
        seat = next((seat for seat in seats if seeds[seat] is None), None)
        if seat is None:
            raise stale()
        seeds[seat] = seed
        seeded = replace(self.session, header=self.header.with_details(seeds=seeds))
        actions = []
        if seeded.phase == "opening":
            script = self._scripted_throw
            actions = [rules.OpeningRoll(script(True) if script else seeded.next_throw(None))]
        await self.commit(actions, seeded.header)

    async def _end(self, seats: Sequence[int]) -> None:
        if "end" not in self.session.allowed(seats):
            raise ConflictError("cannot_end", N_("Only a money session can end, between games."))
        await self.commit(header=replace(self.header, finished=True))

    def _read(self) -> tuple[Session, list[Event], list[friends.Line], dict[str, str]]:
        with self._database.read() as connection:
            header = matches.find(connection, self.id)
            if header is None:
                raise no_such_match()
            session, events = restore(connection, header)
            chat = friends.last_lines(connection, self.id, CHAT_LINES_KEPT)
            return session, events, chat, friends.links(connection, self.id)


def hints_are_off() -> ForbiddenError:
    return ForbiddenError("no_hints", N_("There are no hints until this match is over."))
