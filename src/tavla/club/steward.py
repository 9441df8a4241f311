"""What happens at a table without anyone asking: the computer plays, and clocks run out."""

import asyncio
import logging
import time
from collections.abc import Callable, Coroutine
from functools import partial

from tavla.club.engines import Engines
from tavla.club.refusals import RefusedError
from tavla.club.table import Table
from tavla.club.work import Lane, WorkQueue
from tavla.rules import Action, Match, Roll
from tavla.store.database import StorageError

SECONDS_BETWEEN_TRIES = 2.0

Computer = Callable[[Match, str], Action | None]

log = logging.getLogger(__name__)


class Steward:
    """Keeps at most one task for each table."""

    def __init__(self, work: WorkQueue, engines: Engines, computer: Computer | None) -> None:
        self._work = work
        self._engines = engines
        self._computer = computer or _engine_action
        self._tasks: dict[str, asyncio.Task[None]] = {}
        self._alarms: dict[str, asyncio.TimerHandle] = {}
        self._closed = False

    def attend(self, table: Table) -> None:
        """Call after every change at the table."""
        if alarm := self._alarms.pop(table.id, None):
            alarm.cancel()
        if self._closed or table.deleted or table.id in self._tasks:
            return
        if table.clock and table.clock.running is not None:
            self._alarms[table.id] = asyncio.get_running_loop().call_later(
                table.clock.deadline - time.monotonic(), self._start, table, self._call_time
            )
        elif self._engines.status == "ready" and _computer_must_decide(table):
            self._start(table, self._play)

    def is_attending(self, table: Table) -> bool:
        return table.id in self._tasks or table.id in self._alarms

    async def close(self) -> None:
        self._closed = True
        for alarm in self._alarms.values():
            alarm.cancel()
        for task in self._tasks.values():
            task.cancel()
        await asyncio.gather(*self._tasks.values(), return_exceptions=True)

    def _start(self, table: Table, chore: Callable[[Table], Coroutine[None, None, None]]) -> None:
        async def run() -> None:
            try:
                await chore(table)
            except RefusedError:
                # Another process changed or deleted the match. The next visit reloads it.
                table.saved_at = None
            except Exception as error:
                unexpected = not isinstance(error, StorageError)
                log.error("Match %s is held up: %s", table.id, error, exc_info=unexpected)
                await asyncio.sleep(SECONDS_BETWEEN_TRIES)
            finally:
                del self._tasks[table.id]
            if table.saved_at is not None:
                self.attend(table)

        self._tasks[table.id] = asyncio.create_task(run())

    async def _call_time(self, table: Table) -> None:
        async with table.lock:
            await table.enforce_clock()

    async def _play(self, table: Table) -> None:
        match, action = table.match, None
        if not table.session.is_computers_turn:
            return
        if match.phase != "roll" or match.can_double:
            job = partial(self._computer, match, table.header.strength or "")
            person = table.header.holders[1 - (match.decider or 0)] or ""
            action = await asyncio.wrap_future(self._work.submit(Lane.LIVE, person, job))
        async with table.lock:
            if table.match is not match:  # The person resigned meanwhile.
                return
            if action is None and table.session.typed_dice:
                table.computer_rolls_at = match.action_count
                table.announce()
            else:
                await table.commit([action or Roll(match.turn, table.throw(match.turn))])


def _computer_must_decide(table: Table) -> bool:
    return table.session.is_computers_turn and table.computer_rolls_at != table.match.action_count


def _engine_action(match: Match, strength: str) -> Action | None:
    """The engine is given the record alone, so it cannot see a future roll."""
    from tavla.engine.opponents import choose_action

    return choose_action(match, strength)
