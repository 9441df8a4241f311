"""Whether a server that is killed under load loses or doubles anything that it acknowledged.

Run as `python -m benchmarks.kills [KILLS]` (100). After each `kill -9`, every match must show all
that its players were ever told, refuse its last action a second time, and play on.
"""

import asyncio
import random
import sqlite3
import sys
import tempfile
from contextlib import closing, suppress
from dataclasses import dataclass, field
from pathlib import Path

from benchmarks.crowd import Guest, Party, RefusedError, ServerProcess, State
from tavla.store.database import FILE_NAME

LONGEST_LIFE = 0.5  # Seconds under load.
LIVES_PER_WAIT_FOR_THE_ENGINE = 10


@dataclass
class Witness:
    """Plays a match, and remembers every event that the server reported."""

    party: Party
    events: list[State] = field(default_factory=list)
    last: tuple[Guest, State] | None = None
    acknowledged: int = 0
    unanswered: bool = False

    async def step(self) -> bool:
        """Look at the match, and act if it is a person's turn."""
        for guest in self.party.guests:
            self.events += (await guest.look(since=len(self.events)))["events"]
            if move := self.party.next_move():
                self.unanswered = True
                self.events += (await move[0].act(move[1]))["events"]
                self.last, self.unanswered = move, False
                self.acknowledged += 1
                return True
        return False

    async def play_until_killed(self) -> None:
        with suppress(OSError, asyncio.IncompleteReadError):
            while True:
                await self.step()
                await asyncio.sleep(random.uniform(0, 0.1))
        for guest in self.party.guests:
            guest.hang_up()

    async def check(self) -> None:
        for guest in self.party.guests:
            state = await guest.look(since=0)
        stored, known = state["events"], len(self.events)
        assert stored[:known] == self.events, f"{state['id']} lost or changed an action"
        if state["opponent"] == "friend":
            assert len(stored) <= known + self.unanswered, f"{state['id']} gained an action"
        self.events, self.unanswered = stored, False
        if self.last:
            try:
                await self.last[0].act(self.last[1])
            except RefusedError as refusal:
                if refusal.code == "stale":
                    return
                raise
            raise AssertionError(f"{state['id']} took an action twice")

    async def resume(self) -> None:
        async with asyncio.timeout(60):
            while not await self.step():
                await asyncio.sleep(0.1)
        for guest in self.party.guests:
            guest.hang_up()


async def survive(folder: Path, kills: int, friends: int, computers: int) -> tuple[int, int]:
    """How many actions were acknowledged, and how many were on their way at a kill."""
    server, caught = ServerProcess(folder), 0
    server.start()
    try:
        opponents = ["friend"] * friends + ["computer"] * computers
        witnesses = [Witness(await Party.seated(server, opponent)) for opponent in opponents]
        for life in range(kills):
            if computers and life % LIVES_PER_WAIT_FOR_THE_ENGINE == 0:
                await server.wait_for_engine()
            playing = asyncio.gather(*(witness.play_until_killed() for witness in witnesses))
            await asyncio.sleep(random.uniform(0.1, LONGEST_LIFE))
            server.kill()
            await playing
            caught += sum(witness.unanswered for witness in witnesses)
            server.start()
            await asyncio.gather(*(witness.check() for witness in witnesses))
        if computers:
            await server.wait_for_engine()
        await asyncio.gather(*(witness.resume() for witness in witnesses))
    finally:
        server.kill()
    with closing(sqlite3.connect(folder / FILE_NAME)) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    return sum(witness.acknowledged for witness in witnesses), caught


if __name__ == "__main__":
    count = int(sys.argv[1]) if sys.argv[1:] else 100
    with tempfile.TemporaryDirectory() as data:
        actions, under_way = asyncio.run(survive(Path(data), count, friends=25, computers=5))
    print(f"{count} kills, with {under_way} actions on their way at those moments.")
    print(f"{actions} actions acknowledged; none lost or doubled, and all 30 matches went on.")
