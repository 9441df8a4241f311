"""The PR of each strength, as a review at 2-ply rates its 7-point matches against itself.

Run as `python -m benchmarks.opponents [STRENGTH...]`.
"""

import os
import sys
from statistics import stdev

from tavla import Match, Rules
from tavla.analysis import Decision, rate, review_match
from tavla.engine.opponents import STRENGTHS, choose_action
from tavla.rules import seeded_dice
from tavla.workers import open_workers


def _reviewed(task: tuple[str, int]) -> list[Decision]:
    strength, seed = task
    match, dice = Match(Rules(length=7)), seeded_dice(seed)
    while match.winner is None:
        action = choose_action(match, strength)
        match = match.apply(action) if action else match.roll(next(dice))
    return list(review_match(match).decisions)


if __name__ == "__main__":
    with open_workers(os.cpu_count() or 1) as workers:
        for name in sys.argv[1:] or STRENGTHS:
            count = 2 if name == STRENGTHS[-1] else 8  # the strongest takes its time
            matches = list(workers.map(_reviewed, [(name, seed) for seed in range(count)]))
            rating = rate([decision for each in matches for decision in each])
            error = stdev(rate(each).pr or 0 for each in matches) / count**0.5
            decisions = rating.checker_decisions + rating.cube_decisions
            print(f"{name:14}PR {rating.pr:5.1f} ± {error:.1f}  {decisions} decisions", flush=True)
