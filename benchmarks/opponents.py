"""The PR of each strength, as a review rates its 7-point matches against itself.

Run as `python -m benchmarks.opponents [VARIANT] [LEVEL] [STRENGTH...]`. A variant plays single
games. The review is at 2-ply unless a level is named.
"""

import sys
from functools import partial
from statistics import stdev

from benchmarks.figures import played_match
from tavla.analysis import Decision, rate, review_match
from tavla.cli.options import ALL_CORES
from tavla.engine.levels import Level
from tavla.engine.opponents import STRENGTHS
from tavla.rules import VARIANTS
from tavla.workers import open_workers


def _reviewed(level: str, task: tuple[str, int, str | None]) -> list[Decision]:
    return list(review_match(played_match(*task), level).decisions)


if __name__ == "__main__":
    game = next((each for each in sys.argv[1:] if each in VARIANTS), None)
    level = next((each for each in sys.argv[1:] if each in [*Level]), "2-ply")
    names = [each for each in sys.argv[1:] if each not in (game, level)]
    with open_workers(ALL_CORES) as workers:
        for name in names or STRENGTHS[:-1]:  # no level is above the master's
            count = 8
            tasks = [(name, seed, game) for seed in range(count)]
            matches = list(workers.map(partial(_reviewed, level), tasks))
            rating = rate([decision for each in matches for decision in each])
            error = stdev(rate(each).pr or 0 for each in matches) / count**0.5
            decisions = rating.checker_decisions + rating.cube_decisions
            print(f"{name:14}PR {rating.pr:5.1f} ± {error:.1f}  {decisions} decisions", flush=True)
