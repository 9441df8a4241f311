"""The bounded queue for engine work, in which live turns come first."""

import queue
import threading
from collections import Counter
from collections.abc import Callable
from concurrent.futures import Future
from enum import Enum
from typing import Any, TypeVar

from tavla.club.refusals import N_, TooOftenError, UnavailableError

MAX_JOBS_A_LANE = 64
MAX_JOBS_A_VISITOR = 8
LONGEST_WAIT_FOR_LIVE_TURNS = 1.0  # Seconds; without it a busy club would never give a hint.

T = TypeVar("T")
_Job = tuple[Callable[[], Any], Future[Any]]


class Lane(Enum):
    """Each lane has threads of its own, so a long job holds up only its own kind."""

    LIVE = "live"  # The computer's turns. Bounded by the tables: each has at most one.
    QUICK = "quick"  # Someone is waiting, and it takes about a second at most: hints, the tutor.
    BACKGROUND = "background"  # Reviews, rollouts, imports.


_THREADS = (Lane.LIVE, Lane.LIVE, Lane.QUICK, Lane.BACKGROUND)


class WorkQueue:
    def __init__(self) -> None:
        self._queues = {lane: queue.SimpleQueue[_Job | None]() for lane in Lane}
        self._changed = threading.Condition()
        self._unfinished: dict[Lane, Counter[str]] = {lane: Counter() for lane in Lane}
        self.closed = False
        for lane in _THREADS:
            # Daemons, so that neither a compile nor a rollout can hold up a shutdown.
            threading.Thread(target=self._work, args=(lane,), name=lane.value, daemon=True).start()

    def submit(self, lane: Lane, who: str, job: Callable[[], T]) -> Future[T]:
        """Queue `job` on the account of `who`, or refuse at once if there is no room."""
        with self._changed:
            jobs = self._unfinished[lane]
            if lane is not Lane.LIVE and jobs[who] >= MAX_JOBS_A_VISITOR:
                message = N_("You have %(limit)s analyses waiting already. Let one finish first.")
                raise TooOftenError("too_many_jobs", message, limit=MAX_JOBS_A_VISITOR)
            if lane is not Lane.LIVE and jobs.total() >= MAX_JOBS_A_LANE:
                raise UnavailableError("busy", N_("The computer is busy. Try again in a moment."))
            jobs[who] += 1
        future: Future[T] = Future()
        future.add_done_callback(lambda _: self._forget(lane, who))
        self._queues[lane].put((job, future))
        return future

    def give_way(self) -> None:
        """Wait for the computer's live turns. Long jobs call this between their parts."""
        with self._changed:
            self._changed.wait_for(
                lambda: not self._unfinished[Lane.LIVE], LONGEST_WAIT_FOR_LIVE_TURNS
            )

    def close(self) -> None:
        self.closed = True
        for lane in _THREADS:
            self._queues[lane].put(None)

    def _forget(self, lane: Lane, who: str) -> None:
        with self._changed:
            self._unfinished[lane] -= Counter([who])
            self._changed.notify_all()

    def _work(self, lane: Lane) -> None:
        while item := self._queues[lane].get():
            job, future = item
            if lane is not Lane.LIVE:
                self.give_way()
            if self.closed:
                future.cancel()
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(job())
                except Exception as error:
                    future.set_exception(error)
