"""A match clock: a free delay for each move, then the player's bank for the match."""

import math
from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Clock:
    """The clock as it stood at the moment `since`. Times are seconds."""

    delay: int
    bank: tuple[float, float]
    running: int | None = None
    delay_left: float = 0
    since: float = 0

    def at(self, now: float) -> "Clock":
        if self.running is None:
            return replace(self, since=now)
        elapsed = now - self.since
        bank = list(self.bank)
        bank[self.running] = max(0, bank[self.running] - max(0, elapsed - self.delay_left))
        delay_left = max(0, self.delay_left - elapsed)
        return replace(self, bank=(bank[0], bank[1]), delay_left=delay_left, since=now)

    def switched(self, seat: int | None, with_delay: bool = True) -> "Clock":
        """Running for `seat`. A roll and its play share one delay, as over the board."""
        if seat == self.running:
            return self
        return replace(self, running=seat, delay_left=self.delay if with_delay else 0)

    @property
    def deadline(self) -> float:
        if self.running is None:
            return math.inf
        return self.since + self.delay_left + self.bank[self.running]
