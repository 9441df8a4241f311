"""The cube's net against fixed efficiencies, on the decisions where they differ.

Run as `python -m benchmarks.cube [VARIANT]`. Half the positions are for money and half at a score
of a 7-point match. Each dispute is rolled out to the end, with the fixed efficiencies turning the
cube, so the judge does not favour the net.
"""

from collections.abc import Iterator
from itertools import islice
from typing import Annotated

import numpy as np
import typer

from benchmarks.figures import with_error
from tavla import Stakes, variant
from tavla.engine.cube import cube_for
from tavla.engine.cube_net import CubeNet
from tavla.engine.judge import Judge
from tavla.engine.layout import FEATURES, SIDE_FEATURES, UNAVAILABLE, Array
from tavla.engine.net import Net
from tavla.engine.playouts import Playouts, cube_starts
from tavla.engine.search import Search
from tavla.engine.shipped import shipped_net
from tavla.training.cube import boards_in_play

_CLOSE = 0.12  # by the mean of both at 0-ply
_RACE, _PIPS, _BIAS = 2 * SIDE_FEATURES + 1, FEATURES + 8, -1  # inputs of the cube's net


def fixed_efficiencies() -> CubeNet:
    """GNU Backgammon's manual: 0.68 in contact, and in a race 0.6 at 40 pips to 0.7 at 120."""
    first, last = net = CubeNet.flat(0.68)
    first[_RACE, 0], last[:, :3] = 1, (-0.08, 1, -1)
    for unit, pips in ((1, 40), (2, 120)):
        first[[_RACE, _PIPS, _BIAS], unit] = 1, 100 / 800, -1 - pips / 800
    return net


def _equities(judge: Judge, board: Array, stakes: Stakes, plies: int) -> Array:
    """No double; double and take."""
    cube = cube_for(stakes, True)
    (values,), _ = Search(judge, cube).position(board, plies)
    return np.array([values[0, cube.place], values[1, UNAVAILABLE]])


def _worth(equities: Array) -> Array:
    """What it gains to double, and to take."""
    return np.array([min(equities[1], 1) - equities[0], 1 - equities[1]])


def _close_decisions(judges: list[Judge], match: bool, seed: int) -> Iterator[tuple[Array, Stakes]]:
    rng = np.random.default_rng([seed, match])
    while True:
        for board in boards_in_play(judges[0], 200, rng)[::4]:
            away = (int(rng.integers(2, 8)), int(rng.integers(2, 8))) if match else None
            stakes = Stakes(away=away) if rng.random() < 0.7 else Stakes(2, "mover", away=away)
            guess = np.mean([_equities(judge, board, stakes, 0) for judge in judges], axis=0)
            if stakes.cube_is_live and np.abs(_worth(guess)).min() < _CLOSE:
                yield board, stakes


def main(
    name: Annotated[str, typer.Argument()] = "backgammon",
    count: int = 2000,
    games: int = 36,
    plies: int = 2,
    seed: int = 1000,
) -> None:
    game, rng = variant(name), np.random.default_rng(seed)
    judges = _, fixed = [Judge(Net.load(shipped_net(game)), game) for _ in range(2)]
    fixed.cube_net = fixed_efficiencies()
    for title, match in (("money", False), ("matches", True)):
        gains = []
        for board, stakes in islice(_close_decisions(judges, match, seed), count):
            ours, theirs = (_worth(_equities(each, board, stakes, plies)) > 0 for each in judges)
            if (ours == theirs).all():
                gains.append(0.0)
                continue
            playouts = Playouts(fixed, stakes, cubeful=True, filters=())
            starts, dice = cube_starts(board, cube_for(stakes, True).place, True), rng.bytes(4)
            rolled = [playouts.play(x, games, np.random.default_rng([*dice])) for x in starts]
            gains.append(float(_worth(np.mean(rolled, axis=1)[:, 0]) @ (1.0 * ours - theirs)))
        print(f"{title:8}{np.count_nonzero(gains)} of {count} differ at {plies}-ply;", end=" ")
        print(f"the net gains {with_error(gains)} thousandths a decision", flush=True)


if __name__ == "__main__":
    typer.run(main)
