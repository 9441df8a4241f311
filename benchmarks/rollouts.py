"""Time for a cubeful rollout to reach a standard error of 0.01, beside GNU Backgammon.

Run as `python -m benchmarks.rollouts`. Both play at 0-ply to the end, with variance reduction.
GNU Backgammon also turns the cube at 0-ply, which is faster than its default.
"""

import re
import time

from benchmarks.figures import run_gnubg
from tavla import Position, Stakes
from tavla.engine.rollout import Settings, roll_out_cube
from tavla.workers import open_workers

POSITIONS = {"opening": "sGfwATDgc/ABMA", "prime": "sNuGARjYboMBMA", "holding": "2J6DAQNs3g4GAA"}
_TARGET = 0.01


def _ours(position: str, games: int, threads: int) -> tuple[float, float]:
    """Seconds, and the standard error of no double."""
    with open_workers(threads) as workers:
        began = time.perf_counter()
        question = Position.from_id(position), Stakes(), Settings(games)
        *_, rolled = roll_out_cube("backgammon", *question, workers)
        return time.perf_counter() - began, rolled.no_double_error


def _theirs(position: str, games: int) -> tuple[float, float]:
    settings = ["threads 1", "jacoby off", "beavers 0", f"rollout trials {games}"]
    settings += ["rollout cubedecision plies 0", "player 0 human"]
    script = [*(f"set {each}" for each in settings), "new game", f"set board {position}"]
    script += ["set matchid cAkAAAAAAAAA", "set jacoby off", "hint"]
    seconds, report = run_gnubg(*script, "cmark cube set rollout", "analyse rollout cube", "hint")
    no_double = re.findall(r"CF\s+([\d.]+)\]", report)[-2]
    return seconds - run_gnubg(*script)[0], float(no_double)


def main(games: int = 144) -> None:
    _ours(POSITIONS["holding"], 2, 1)  # load the kernels
    print(f"{'':10}{'Tavla, s':>10}{'gnubg, s':>10}{'ratio':>8}{'two threads':>13}")
    for name, position in POSITIONS.items():
        runs = _ours(position, games, 1), _theirs(position, games)
        ours, theirs = (seconds * (error / _TARGET) ** 2 for seconds, error in runs)
        gain = runs[0][0] / _ours(position, games, 2)[0]
        print(f"{name:10}{ours:10.1f}{theirs:10.1f}{ours / theirs:8.2f}{gain:12.2f}x")


if __name__ == "__main__":
    main()
