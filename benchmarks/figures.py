"""What the engine's benchmarks share: means with their errors, and positions to measure on."""

from collections.abc import Iterator, Sequence
from statistics import fmean, stdev

from tavla import Engine, Position
from tavla.rules import Dice, seeded_dice


def with_error(values: Sequence[float], scale: float = 1000) -> str:
    """A mean and its standard error, in thousandths unless told otherwise."""
    return f"{scale * fmean(values):.2f} ± {scale * stdev(values) / len(values) ** 0.5:.2f}"


def decisions_in_play(engine: Engine, seed: int) -> Iterator[tuple[Position, Dice]]:
    """The rolls with a choice of plays, from endless games of an engine against itself."""
    game = engine.variant
    position = game.start
    for dice in seeded_dice(seed):
        ranked = engine.rank_plays(position, dice, "0-ply", cubeful=False)
        if len(ranked) > 1:
            yield position, dice
        position = ranked[0].play.result if ranked else position.flipped()
        if position.is_over:
            position = game.start
