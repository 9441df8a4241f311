"""A training run: rounds of self-play on every core, each followed by learning from it."""

import json
import time
from collections.abc import Generator, Iterator
from dataclasses import asdict, dataclass, replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
from threadpoolctl import threadpool_limits

from tavla.engine.families import FAMILIES
from tavla.engine.judge import Judge
from tavla.engine.layout import Array
from tavla.engine.net import Net, heads_of, random_layers
from tavla.engine.shipped import shipped_net
from tavla.errors import TavlaError
from tavla.rules import Variant, variant
from tavla.training.learner import Learner, Pace
from tavla.training.objectives import fit_chances, fit_choices
from tavla.training.self_play import Method, Round, play_round
from tavla.training.slow_games import play_slow_round
from tavla.workers import Workers

_CHECKPOINT_SECONDS = 60


@dataclass(frozen=True)
class Stage:
    method: Method
    games: int  # in a round
    large: Pace
    small: Pace


# Single rolls are noisy but twenty times cheaper, which suits a net that knows nothing yet.
ROUGH = Stage(
    Method(averaged=False, trace=0.7, candidates=4, temperature=0.002, rivals=0),
    games=300,
    large=Pace(repeats=1, window=20_000, batch=512),
    small=Pace(repeats=1, window=40_000, batch=1024),
)
FINE = Stage(
    Method(averaged=True, trace=0.6, candidates=6, temperature=0.015, choices=2),
    games=128,
    large=Pace(repeats=6, window=1_200_000, batch=2048),
    small=Pace(repeats=2, window=150_000, batch=2048),
)
_ROUGH_GAMES = 60_000
# Where a game is decided far ahead, small errors add up unless targets reach as far.
SLOW = Stage(
    replace(FINE.method, trace=0.8, rivals=0.6),
    games=512,
    large=FINE.large,
    small=FINE.small._replace(repeats=0),
)

# The other families' nets are smaller and their games twice as long, so they take more and
# shorter steps, towards targets that reach further.
NARROW = Stage(
    Method(averaged=True, trace=0.7, candidates=4, temperature=0.01, choices=2),
    games=64,
    large=Pace(repeats=4, window=300_000, batch=512),
    small=Pace(repeats=2, window=80_000, batch=1024),
)
_NARROW_ROUGH_GAMES = 15_000

# A trained net that has no small one is left alone until a new small one can sift for it.
_TEACHING = replace(
    ROUGH, large=ROUGH.large._replace(repeats=0), small=FINE.small._replace(repeats=4)
)
_TEACHING_TURNS = 600_000

_BENDING_SHARE = 0.05  # of a run that grows a net: slowly enough for the weights to keep up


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
    slow_games: bool = False
    games_asked: int | None = None  # in place of the minutes
    grow: bool = False

    @property
    def share_done(self) -> float:
        if self.games_asked:
            return min(self.games / self.games_asked, 1)
        return min(self.seconds / (60 * self.minutes), 1)

    @property
    def rate_now(self) -> float:
        """Steady for the first fifth, then falling to nothing: judge a net only after that."""
        return self.rate * min(1, (1 - self.share_done) / 0.8)


class _Order(NamedTuple):
    """A round for a worker to play."""

    net: Net
    variant: Variant
    stage: Stage
    rng: np.random.Generator
    slow_games: bool


def _play(order: _Order) -> tuple[Stage, Round]:
    """Where the game has been solved, the table plays and the net learns its exact values."""
    net, game, stage, rng, slow_games = order
    play = play_slow_round if slow_games else play_round
    return stage, play(Judge(net, game), stage.method, stage.games, rng)


def _pupil(net: Net, run: Run) -> tuple[list[Array], float]:
    """The large net that the run trains, and its bend."""
    if not run.slow_games:
        layers, bend = net.large, net.bends[0]
    elif net.slow:
        layers, bend = net.slow, net.bends[1]
    else:
        layers, bend = [net.large[0], *heads_of(net.large)[-1]], net.bends[0]
    if run.grow and len(heads_of(layers)) == 1:
        layers = layers[:1] + layers[1:] * FAMILIES[net.family].heads[run.slow_games]
    return layers, bend


class Trainer:
    """Trains `net` and keeps it at `path`, from which `resume` goes on."""

    def __init__(self, net: Net, run: Run, path: Path) -> None:
        self.run, self._path, self._earlier = run, path, net.training
        self._variant = variant(run.variant)
        like_backgammon = shipped_net(self._variant) == shipped_net(variant("backgammon"))
        if run.slow_games and not like_backgammon:
            raise TavlaError(f"the course on slow games is for backgammon, not {run.variant}")
        self._seeds = np.random.default_rng([run.seed, run.games])
        net.check(self._variant)
        family = FAMILIES[net.family]
        small = net.small or random_layers(family.small_shapes, self._seeds)
        slow = net.slow if like_backgammon else []  # no course would bring it up to date
        self._latest = replace(net, small=small, slow=slow, training=[])
        self._taught_at = run.turns + (0 if net.small else _TEACHING_TURNS)
        large, self._bend = _pupil(self._latest, run)
        choices = partial(fit_choices, family=family)
        self._large = Learner(large, self._fit_chances, FINE.large.window, run.seed)
        self._small = Learner(small, choices, FINE.small.window, run.seed)

    @classmethod
    def begin(cls, start: Path | None, run: Run, path: Path) -> "Trainer":
        """From the net at `start`, or else from random weights."""
        if run.slow_games and not start:
            raise TavlaError("the course on slow games is for a trained net: name one with --from")
        rng, family = np.random.default_rng(run.seed), variant(run.variant).family
        return cls(Net.load(start) if start else Net.random(rng, family), run, path)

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

    def train(self, workers: Workers) -> Generator[Run, None, None]:
        """Yields after each round. However it ends, the net is saved."""
        self.save()
        before = self.run
        clock, processor, saved = time.monotonic(), time.process_time(), before.seconds
        try:
            with threadpool_limits(1):
                # No spare rounds: they would be played by a net that is already out of date.
                for stage, examples in workers.map(_play, self._rounds(), spare=0):
                    self._learn(stage, examples)
                    self.run = replace(
                        self.run,
                        seconds=before.seconds + time.monotonic() - clock,
                        processor_seconds=before.processor_seconds
                        + (time.process_time() - processor),
                        games=self.run.games + stage.games,
                        turns=self.run.turns + examples.turns,
                    )
                    if self.run.seconds > saved + _CHECKPOINT_SECONDS:
                        self.save()
                        saved = self.run.seconds
                    yield self.run
        finally:
            self.save()

    def save(self) -> None:
        small = self._latest.small if self.run.turns >= self._taught_at else []
        runs = [*self._earlier, asdict(self.run)]
        replace(self._latest, small=small, training=runs).save(self._path)

    def _rounds(self) -> Iterator[_Order]:
        earlier = sum(run["games"] for run in self._earlier)
        hitting = self._variant.family == "hitting"
        rough_games, later = (_ROUGH_GAMES, FINE) if hitting else (_NARROW_ROUGH_GAMES, NARROW)
        while self.run.share_done < 1:
            stage = ROUGH if earlier + self.run.games < rough_games else later
            stage = SLOW if self.run.slow_games else stage
            stage = _TEACHING if self.run.turns < self._taught_at else stage
            yield _Order(self._latest, self._variant, stage, self._seeds.spawn(1)[0], stage is SLOW)

    def _learn(self, stage: Stage, examples: Round) -> None:
        rate = self.run.rate_now
        if self.run.grow:
            self._bend = max(self._bend, min(self.run.share_done / _BENDING_SHARE, 1))
        pace = stage.large
        if not self.run.slow_games and len(heads_of(self._large.layers)) > 1:
            # So that each of its many heads still gets enough boards at a time.
            pace = pace._replace(batch=2 * pace.batch, part=4 * pace.part)
        self._large.learn(examples.pairs, rate, pace)
        self._small.learn(examples.choices, 2 * rate, stage.small)
        large, small = ([x.copy() for x in each.average] for each in (self._large, self._small))
        net = replace(self._latest, small=small)
        if self.run.slow_games:
            self._latest = replace(net, slow=large, bends=(net.bends[0], self._bend))
        else:
            self._latest = replace(net, large=large, bends=(self._bend, net.bends[1]))

    def _fit_chances(self, layers: list[Array], gradients: list[Array], pairs: Array) -> float:
        family = FAMILIES[self._latest.family]
        return fit_chances(layers, gradients, pairs, family, self.run.slow_games, self._bend)
