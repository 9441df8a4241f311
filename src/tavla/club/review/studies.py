"""A deeper look at one decision, or a rollout of it, which a page follows and may cancel."""

import asyncio
import secrets
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from functools import partial
from typing import Literal, NamedTuple

from tavla.analysis import Decision
from tavla.analysis.choices import Moment
from tavla.analysis.rollouts import roll_out
from tavla.analysis.verdicts import judge
from tavla.club.club import Club
from tavla.club.refusals import N_, NotFoundError
from tavla.club.review.requests import Depth, Rollout
from tavla.club.review.reviewer import in_background
from tavla.club.visitor import Visitor
from tavla.club.work import Lane
from tavla.rules import Rules

_MAX_KEPT = 1000
_PATIENCE_SECONDS = 0.7

Status = Literal["running", "done", "cancelled"]
Keep = Callable[[Decision], Awaitable[None]]


@dataclass
class Study:
    rules: Rules
    moment: Moment
    #: The verdict so far.
    decision: Decision | None = None
    status: Status = "running"
    progress: float = 0.0
    failure: Exception | None = None
    id: str = field(default_factory=lambda: secrets.token_hex(8))


class _Running(NamedTuple):
    study: Study
    visitor: Visitor
    task: asyncio.Task[None]

    def cancel(self) -> None:
        if self.task.cancel():
            self.study.status = "cancelled"


class Studies:
    """A browser has one study at a time: a new one cancels the last."""

    def __init__(self, club: Club) -> None:
        self._club = club
        self._kept: dict[str, _Running] = {}

    @asynccontextmanager
    async def open(self) -> AsyncIterator[None]:
        try:
            yield
        finally:
            for each in self._kept.values():
                each.cancel()
            tasks = (each.task for each in self._kept.values())
            await asyncio.gather(*tasks, return_exceptions=True)

    def start(self, visitor: Visitor, study: Study, depth: Depth, keep: Keep | None = None) -> None:
        """`keep` is given the verdict if the study runs to its end."""
        self._club.require_hints_for(study.moment.position, visitor)
        for older in [each for each in self._kept.values() if each.visitor == visitor]:
            self._kept.pop(older.study.id).cancel()
        if len(self._kept) >= _MAX_KEPT:
            self._kept.pop(next(iter(self._kept))).cancel()
        task = asyncio.create_task(self._run(visitor.library, study, depth, keep))
        self._kept[study.id] = _Running(study, visitor, task)

    async def find(self, visitor: Visitor, study_id: str) -> Study:
        """The study once it has ended, or as it stands after a short wait."""
        study, _, task = self._own(visitor, study_id)
        await asyncio.wait([task], timeout=_PATIENCE_SECONDS)
        self._club.require_hints_for(study.moment.position, visitor)
        if study.failure:
            raise study.failure
        return study

    def cancel(self, visitor: Visitor, study_id: str) -> None:
        self._own(visitor, study_id).cancel()

    def _own(self, visitor: Visitor, study_id: str) -> _Running:
        found = self._kept.get(study_id)
        if found and found.visitor.library == visitor.library:
            return found
        raise NotFoundError("no_such_study", N_("This analysis has given way to a newer one."))

    async def _run(self, library: str, study: Study, depth: Depth, keep: Keep | None) -> None:
        try:
            if isinstance(study.moment, Decision) and depth.rollout:
                decision = study.moment
            else:
                job = partial(self._judge, study, depth.level)
                # 3-ply can take many seconds, which would hold up other people's hints.
                lane = Lane.BACKGROUND if depth.level == "3-ply" else Lane.QUICK
                decision = await in_background(self._club, library, job, lane)
            study.decision = decision
            if depth.rollout:
                await self._roll_out(library, study, decision, depth.rollout)
            if keep:
                await keep(study.decision)
        except Exception as error:
            study.failure = error  # For whoever asks how it went.
        else:
            study.status, study.progress = "done", 1.0

    def _judge(self, study: Study, level: str) -> Decision:
        engine = self._club.engines.get(study.rules.variant)
        return judge(engine, study.moment, level, thorough=True)

    async def _roll_out(self, library: str, study: Study, start: Decision, asked: Rollout) -> None:
        run = partial(in_background, self._club, library)
        engine = await run(partial(self._club.engines.get, study.rules.variant))
        batches = roll_out(engine, start, asked.games, asked.level, asked.plays)
        while decision := await run(lambda: next(batches, None)):
            study.decision = decision
            study.progress = min(option.games for option in decision.options) / asked.games
