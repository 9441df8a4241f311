"""How fast match files are read, and whether time and memory grow in step with their number.

Run as `python -m benchmarks.reading [COUNT]`. It reads COUNT 7-point .mat files (1,000), and
reads a tenth as many to compare with. Random matches are longer than real ones.
"""

import sys
import time
import tracemalloc
from itertools import cycle, islice

from benchmarks.random_play import random_match
from tavla.formats import read_match, write_match
from tavla.rules import Rules


def read_all(files: list[bytes], count: int) -> None:
    started = time.process_time()
    rolls = sum(read_match(file).rolls for file in islice(cycle(files), count))
    seconds = time.process_time() - started
    print(
        f"{count:>6,} matches, {rolls:>9,} rolls: {seconds:6.2f} s,"
        f" {seconds / rolls * 1e6:.0f} µs a roll"
    )


def memory_held(files: list[bytes], count: int) -> None:
    tracemalloc.start()
    records = [read_match(file) for file in islice(cycle(files), count)]
    held = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    print(f"{len(records):>6,} matches held at once: {held / count / 1024:.0f} KB each")


if __name__ == "__main__":
    total = int(sys.argv[1]) if sys.argv[1:] else 1000
    matches = (random_match(Rules(length=7), seed) for seed in range(10))
    samples = [write_match(match, "mat").encode() for match in matches]
    for number in (total // 10, total):
        read_all(samples, number)
    for number in (10, 100):
        memory_held(samples, number)
