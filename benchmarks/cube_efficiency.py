"""Fit a variant's cube efficiency. Run as `python -m benchmarks.cube_efficiency VARIANT`.

With the right one, cubeful equities at 0-ply agree best with those that looking ahead finds.
"""

import sys
from itertools import islice

import numpy as np

from benchmarks.figures import decisions_in_play
from tavla import Engine, Stakes
from tavla.engine.cube import cube_for
from tavla.engine.judge import Judge, shipped_net
from tavla.engine.net import Net
from tavla.engine.positions import boards_of
from tavla.engine.search import Search


def main(name: str, count: int = 400) -> None:
    engine = Engine(name)
    game = engine.variant
    contact = (position for position, _ in decisions_in_play(engine, 1) if not position.is_race)
    boards, zeros = boards_of(islice(contact, 0, 3 * count, 3), game), np.zeros(count, int)
    judge = Judge(Net.load(shipped_net(game)), game)
    search, chances = Search(judge, cube_for(Stakes(), True)), judge.chances(boards)
    for judge.efficiency in (0.4, 0.5, 0.55, 0.6, 0.65, 0.7, 0.75):
        deep, deep_chances = search.before_roll(boards, chances, zeros, zeros, 2)
        # From the deeper chances, so that the net's own error stays out of it.
        flat = search.before_roll(boards, deep_chances, zeros, zeros, 0)[0]
        gap = (search.cube.decided(deep, zeros, zeros) - search.cube.decided(flat, zeros, zeros))[
            :, 0
        ]
        print(f"efficiency {judge.efficiency:.2f}: off by {np.sqrt(np.mean(gap**2)):.4f}")


if __name__ == "__main__":
    main(sys.argv[1] if sys.argv[1:] else "hypergammon")
