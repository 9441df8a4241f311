"""Teaching the cube's net. Run as `python -m tavla.training.cube VARIANT OUT.npz`.

What the cube adds to a position must be what it adds one turn later, over all 21 rolls and after
the best cube action there. Both are reckoned from the same chances, so their error cancels.
"""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import typer
from threadpoolctl import threadpool_limits

from tavla.engine.cube import Cube
from tavla.engine.cube_net import CubeNet
from tavla.engine.judge import Judge, thread_scratch
from tavla.engine.layout import (
    CENTRED,
    CUBE_TERMS,
    FEATURES,
    ROLL_ODDS,
    ROLLS,
    Array,
    game_over,
)
from tavla.engine.net import Net
from tavla.engine.search import Search
from tavla.engine.shipped import shipped_net
from tavla.rules import Stakes, Variant, variant
from tavla.training.kernels import describe_cubes
from tavla.training.learner import Learner, Pace
from tavla.training.starts import starting_boards

# For each place of the cube: what a live one would add to a dead one, and what this one does add.
EXAMPLE = np.dtype(
    [("inputs", "f4", FEATURES + CUBE_TERMS), ("premiums", "f4", 3), ("gains", "f4", 3)]
)

_BOARDS, _SCORES = 128, 16  # a round has so many boards at each of so many scores
_PACE = Pace(repeats=4, window=16_000, batch=256)
_RATE, _FIRST_GUESS = 0.002, 0.7
_DECIDED = 0.01


def boards_in_play(judge: Judge, games: int, rng: np.random.Generator) -> Array:
    """Those of so many games that are not as good as decided, shuffled."""
    boards, met = starting_boards(judge.variant, games, int(rng.integers(2**63))), []
    while len(boards := boards[~game_over(boards)]):
        met.append(boards[np.abs(judge.chances(boards)[:, 0] - 0.5) < 0.5 - _DECIDED])
        dice = ROLLS[rng.choice(len(ROLLS), len(boards), p=ROLL_ODDS)]
        boards = judge.take_turns(boards, dice).boards[:, 0, 0]
    return rng.permutation(np.concatenate(met))


def _any_stakes(rng: np.random.Generator) -> Stakes:
    if rng.random() < 0.35:
        return Stakes(jacoby=bool(rng.random() < 0.3))
    cube = int(rng.choice((1, 1, 2, 2, 4)))
    mine, theirs = (1 + 13 * rng.random(2) ** 1.4).astype(int).tolist()
    if max(mine, theirs) <= cube:  # nobody has a use for it
        return _any_stakes(rng)
    return Stakes(cube, "centre" if cube == 1 else "mover", away=(mine, theirs))


def examples(judge: Judge, boards: Array, stakes: Stakes) -> Array:
    cube, zeros = Cube(stakes, cubeful=True), np.zeros(len(boards), np.int64)
    values, chances = Search(judge, cube).before_roll(boards, np.empty(0), zeros, zeros, plies=1)
    chances = chances.astype(np.float32)
    dead, live = (
        cube.estimate(judge, boards, chances, zeros, zeros, net=CubeNet.flat(each))[:, 0]
        for each in (0, 1)
    )
    found = np.empty(len(boards), EXAMPLE)
    found["premiums"], found["gains"] = live - dead, values[:, 0] - dead
    found["premiums"][:, CENTRED] *= stakes.cube == 1
    inputs = np.empty(found["inputs"].shape, np.float32)
    describe_cubes(inputs, thread_scratch(), boards, chances, cube.payoffs, cube.live, cube.jacoby)
    found["inputs"] = inputs
    return found


def fit_efficiency(layers: list[Array], gradients: list[Array], batch: Array) -> float:
    """The objective: the squared miss in equity. It returns the mean miss."""
    (first, last), inputs, premiums = layers, batch["inputs"], batch["premiums"]
    units = np.maximum(inputs @ first[:-1] + first[-1], 0)
    misses = (units @ last[:, :-1].T + last[:, -1]) * premiums - batch["gains"]
    errors = misses * premiums
    unit_errors = errors @ last[:, :-1] * (units > 0)
    gradients[0] += np.vstack([inputs.T @ unit_errors, unit_errors.sum(axis=0)])
    gradients[1] += np.column_stack([errors.T @ units, errors.sum(axis=0)])
    return float(np.abs(misses * (premiums != 0)).mean())


def learn_cube(game: Variant, rounds: int, seed: int = 0) -> Iterator[tuple[CubeNet, float]]:
    """After each round, the net and its mean miss in equity."""
    judge, rng = Judge(Net.load(shipped_net(game)), game), np.random.default_rng(seed)
    first, last = judge.cube_net = CubeNet.flat(_FIRST_GUESS)
    first = rng.normal(0, len(first) ** -0.5, first.shape).astype(np.float32)
    learner = Learner([first, last], fit_efficiency, _PACE.window, seed)
    waiting = boards_in_play(judge, _BOARDS, rng)
    for done in range(rounds):
        while len(waiting) < _BOARDS * _SCORES:
            waiting = np.concatenate([waiting, boards_in_play(judge, _BOARDS * _SCORES // 4, rng)])
        *groups, waiting = np.split(waiting, _BOARDS * np.arange(1, _SCORES + 1))
        found = np.concatenate([examples(judge, boards, _any_stakes(rng)) for boards in groups])
        learner.learn(found, _RATE * (1 - done / rounds), _PACE)
        judge.cube_net = CubeNet(*(layer.copy() for layer in learner.average))
        yield judge.cube_net, learner.error


def main(name: str, out: Path, rounds: int = 400, seed: int = 0) -> None:
    with threadpool_limits(1):
        for done, (net, error) in enumerate(learn_cube(variant(name), rounds, seed), start=1):
            if done % 20 == 0 or done == rounds:
                print(f"Round {done}: off by {error:.4f}", flush=True)
                net.save(out)


if __name__ == "__main__":
    typer.run(main)
