"""Positions a second through `Engine.evaluate_many`, beside the kernel that it calls.

Run as `python -m benchmarks.batch_evaluation [POSITIONS]`. One thread, 0-ply, on POSITIONS (20,000)
of self-play.
"""

import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from statistics import median

import numpy as np

from benchmarks.figures import decisions_in_play
from tavla import Engine
from tavla.engine.judge import judge_for
from tavla.engine.positions import boards_of

ROUNDS = 5


def seconds_for(work: Callable[[], object]) -> float:
    """In a new thread, whose cache of evaluations is empty."""
    with ThreadPoolExecutor(1) as thread:
        started = time.process_time()
        thread.submit(work).result()
        return time.process_time() - started


def main(count: int) -> None:
    engine = Engine()
    positions = [position for position, _ in islice(decisions_in_play(engine, seed=0), count)]
    array = np.array([(each.mover, each.opponent) for each in positions], np.int8)
    judge, boards = judge_for(engine.variant), boards_of(array, engine.variant)
    ways: dict[str, Callable[[], object]] = {
        "The kernel alone": lambda: judge.chances(boards),
        "evaluate_many, an array, cubeless": lambda: engine.evaluate_many(array, cubeful=False),
        "evaluate_many, an array": lambda: engine.evaluate_many(array),
        "evaluate_many, a list": lambda: engine.evaluate_many(positions),
        "evaluate, one at a time": lambda: [engine.evaluate(each, "0-ply") for each in positions],
    }
    for name, way in ways.items():
        seconds = median(seconds_for(way) for _ in range(ROUNDS))
        print(f"{name:36}{count / seconds:12,.0f} positions/s")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 20_000)
