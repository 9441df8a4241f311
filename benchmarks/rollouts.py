"""Time for a cubeful rollout to reach a standard error of 0.01, beside GNU Backgammon.

Run as `python -m benchmarks.rollouts`. Both play at 0-ply to the end, with variance reduction.
GNU Backgammon also turns the cube at 0-ply, which is faster than its default. Each rolls out
"no double" and "double, take"; the ratio is given for each error, and for both together, which is
the error of the difference that decides the cube.
"""

import math
import re
import time
from typing import NamedTuple

from benchmarks.figures import run_gnubg
from tavla import Position, Stakes
from tavla.engine.rollout import Settings, roll_out_cube
from tavla.workers import open_workers

POSITIONS = {"opening": "sGfwATDgc/ABMA", "prime": "sNuGARjYboMBMA", "holding": "2J6DAQNs3g4GAA"}
_TARGET = 0.01


class _Timing(NamedTuple):
    seconds: float
    no_double: float  # standard errors
    double_take: float

    def seconds_needed(self) -> list[float]:
        errors = self.no_double, self.double_take, math.hypot(self.no_double, self.double_take)
        return [self.seconds * (error / _TARGET) ** 2 for error in errors]


def _ours(position: str, games: int, threads: int) -> _Timing:
    with open_workers(threads) as workers:
        began = time.perf_counter()
        question = Position.from_id(position), Stakes(), Settings(games)
        *_, rolled = roll_out_cube("backgammon", *question, workers)
        return _Timing(
            time.perf_counter() - began, rolled.no_double_error, rolled.double_take_error
        )


def _theirs(position: str, games: int) -> _Timing:
    settings = ["threads 1", "jacoby off", "beavers 0", f"rollout trials {games}"]
    settings += ["rollout cubedecision plies 0", "player 0 human"]
    script = [*(f"set {each}" for each in settings), "new game", f"set board {position}"]
    script += ["set matchid cAkAAAAAAAAA", "set jacoby off", "hint"]
    seconds, report = run_gnubg(*script, "cmark cube set rollout", "analyse rollout cube", "hint")
    errors = re.findall(r"CF\s+([\d.]+)\]", report)[-2:]
    return _Timing(seconds - run_gnubg(*script)[0], *map(float, errors))


def _gains_of_two_threads(position: str) -> list[float]:
    """At the default size, in alternate runs, because a shared machine's speed wanders."""
    games = Settings().games
    return sorted(
        _ours(position, games, 1).seconds / _ours(position, games, 2).seconds for _ in range(3)
    )


def main(games: int = 576) -> None:
    _ours(POSITIONS["holding"], 2, 1)  # load the kernels
    print(f"{'':10}{'Tavla, s':>10}{'gnubg, s':>10}{'ratio':>8}", end="")
    print(f"{'no double':>11}{'take':>7}  two threads")
    for name, position in POSITIONS.items():
        runs = _ours(position, games, 1), _theirs(position, games)
        ours, theirs = (run.seconds_needed() for run in runs)
        no_double, take, both = (x / y for x, y in zip(ours, theirs, strict=True))
        gains = ", ".join(f"{gain:.2f}" for gain in _gains_of_two_threads(position))
        print(f"{name:10}{ours[2]:10.1f}{theirs[2]:10.1f}{both:8.2f}", end="")
        print(f"{no_double:11.2f}{take:7.2f}  {gains}", flush=True)


if __name__ == "__main__":
    main()
