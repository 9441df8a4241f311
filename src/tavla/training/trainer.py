"""A training run: rounds of self-play on every core, each followed by learning from it."""

import json
import threading
import time
from collections.abc import Iterator
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from dataclasses import asdict, dataclass, replace
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

from tavla.engine.judge import Judge
from tavla.engine.net import Net
from tavla.errors import TavlaError
from tavla.rules import variant
from tavla.training.learner import Learner
from tavla.training.self_play import Method, play_round

_CHECKPOINT_SECONDS = 60


@dataclass(frozen=True)
class Stage:
    method: Method
    games: int  # in a round
    repeats: float  # how often an example is trained on
    window: int  # how many of the latest pairs of examples are drawn from


# Single rolls are noisy but twenty times cheaper, which suits a net that knows nothing yet.
ROUGH = Stage(Method(averaged=False, trace=0.7, candidates=4, temperature=0.002), 300, 1, 20_000)
FINE = Stage(Method(averaged=True, trace=0.6, candidates=6, temperature=0.015), 64, 4, 120_000)
_ROUGH_GAMES = 60_000


@dataclass(frozen=True)
class Run:
    """What was asked for and how far it has got. A net keeps the list of the runs that made it."""

    variant: str
    minutes: float
    rate: float
    seed: int
    seconds: float = 0
    processor_seconds: float = 0
    games: int = 0
    turns: int = 0

    @property
    def share_done(self) -> float:
        return min(self.seconds / (60 * self.minutes), 1)

    @property
    def rate_now(self) -> float:
        """Steady for the first fifth, then falling to nothing: judge a net only after that."""
        return self.rate * min(1, (1 - self.share_done) / 0.8)


class Trainer:
    """Trains `net` and keeps it at `path`, from which `resume` goes on."""

    def __init__(self, net: Net, run: Run, path: Path) -> None:
        self.run, self._path, self._earlier = run, path, net.training
        self._variant = variant(run.variant)
        self._large = Learner(net.large, rivalry=1.0, memory=FINE.window, seed=run.seed)
        self._small = Learner(net.small, rivalry=8.0, memory=FINE.window, seed=run.seed)
        self._seeds = np.random.default_rng([run.seed, run.games])
        self._learning = threading.Lock()
        self._latest = net

    @classmethod
    def resume(cls, path: Path) -> "Trainer":
        """The optimiser's state is not stored: it is rebuilt within a hundred steps."""
        net = Net.load(path)
        try:
            run = Run(**net.training[-1])
        except (IndexError, TypeError):
            raise TavlaError(f"{path} holds no run to resume: {json.dumps(net.training)}") from None
        return cls(replace(net, training=net.training[:-1]), run, path)

    @property
    def error(self) -> float:
        """How far the large net is from its targets, in points a game."""
        return self._large.error

    def train(self, threads: int) -> Iterator[Run]:
        """Yields after each round. However it ends, the net is saved."""
        self.save()
        before, saved = self.run, 0.0
        clock, processor = time.monotonic(), time.process_time()
        try:
            with threadpool_limits(1), ThreadPoolExecutor(threads) as pool:
                rounds = {pool.submit(self._round) for _ in range(threads)}
                while self.run.share_done < 1:
                    done, rounds = wait(rounds, return_when=FIRST_COMPLETED)
                    for games, turns in (each.result() for each in done):
                        rounds.add(pool.submit(self._round))
                        self.run = replace(
                            self.run,
                            seconds=before.seconds + time.monotonic() - clock,
                            processor_seconds=before.processor_seconds
                            + (time.process_time() - processor),
                            games=self.run.games + games,
                            turns=self.run.turns + turns,
                        )
                    if self.run.seconds > saved + _CHECKPOINT_SECONDS:
                        self.save()
                        saved = self.run.seconds
                    yield self.run
        finally:
            self.save()

    def save(self) -> None:
        replace(self._latest, training=[*self._earlier, asdict(self.run)]).save(self._path)

    def _round(self) -> tuple[int, int]:
        played = self.run.games + sum(run["games"] for run in self._earlier)
        stage = ROUGH if played < _ROUGH_GAMES else FINE
        judge = Judge(self._latest, self._variant, solved=False)
        examples = play_round(judge, stage.method, stage.games, self._seeds.spawn(1)[0])
        with self._learning:
            rate = self.run.rate_now
            self._large.learn(examples.large, rate, stage.repeats, stage.window)
            self._small.learn(examples.small, rate, stage.repeats / 4, 2 * stage.window)
            self._latest = Net(
                [layer.copy() for layer in self._large.average],
                [layer.copy() for layer in self._small.average],
            )
        return stage.games, examples.turns
