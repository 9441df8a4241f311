"""What one net gains over another at 0-ply, without a cube, on paired dice with luck taken out.

Run as `python -m benchmarks.nets VARIANT NEW.npz [OLD.npz]`; the old one is the shipped net unless
named. It is `tavla duel` with all games in step, which is several times faster.
"""

from pathlib import Path
from typing import Annotated

import numpy as np
import typer

from tavla import variant
from tavla.engine.judge import Judge, judge_for
from tavla.engine.layout import ROLL_ODDS, ROLLS, Array, for_mover, game_over, money_equity
from tavla.engine.positions import board_of


def leads(new: Judge, old: Judge, pairs: int, rng: np.random.Generator) -> Array:
    """The points a game that `new` wins in each pair of games."""
    boards = np.tile(board_of(new.variant.start, new.variant), (2 * pairs, 1))
    signs, luck = np.repeat([1, -1], pairs), np.zeros(2 * pairs)  # 1 while `new` is on roll
    while (going := ~game_over(boards)).any():
        rolls = np.tile(rng.choice(len(ROLLS), pairs, p=ROLL_ODDS), 2)
        for judge, games in ((new, going & (signs > 0)), (old, going & (signs < 0))):
            ends, chances, again = judge.take_turns(boards[games])
            equities = money_equity(for_mover(chances[:, :, 0], again))
            came = np.arange(len(ends)), rolls[games]
            luck[games] += signs[games] * (equities[came] - equities @ ROLL_ODDS)
            boards[games] = ends[came][:, 0]
            signs[games] *= np.where(again[came], 1, -1)
    results = signs * money_equity(new.chances(boards)) - luck
    return np.asarray(results.reshape(2, pairs).mean(axis=0))


def main(
    name: str,
    new: Path,
    old: Annotated[Path | None, typer.Argument()] = None,
    games: int = 4000,
    seed: int = 0,
) -> None:
    game, rng = variant(name), np.random.default_rng(seed)
    found = leads(judge_for(game, new), judge_for(game, old), games // 2, rng)
    margin = 1.96 * found.std(ddof=1) / len(found) ** 0.5
    print(f"{games} games of {name}: {found.mean():+.4f} ± {margin:.4f} points a game (95%)")


if __name__ == "__main__":
    typer.run(main)
