"""Time to review a 7-point match at 2-ply, beside GNU Backgammon on the same threads.

Run as `python -m benchmarks.review_speed [FILE]`. Without a file, two of Tavla's middling opponents
play the match. Both programs judge plays and the cube at 2-ply, cubeful, and luck at 0-ply.
Starting up and reading the file are left out on both sides.
"""

import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.figures import played_match, run_gnubg
from tavla import Match
from tavla.analysis import review_match
from tavla.cli.options import ALL_CORES
from tavla.formats import Record, read_match, write_match
from tavla.workers import open_workers


def _ours(file: Path, threads: int) -> float:
    """In a process of its own, so that no run finds the evaluations of another in the cache."""
    command = [sys.executable, "-m", "benchmarks.review_speed", str(file), str(threads)]
    return float(subprocess.run(command, capture_output=True, check=True).stdout)


def _time_review(file: str, threads: int) -> float:
    match = read_match(file).match
    review_match(Match(match.rules, match.actions[:2]))  # load the kernels
    with open_workers(threads) as workers:
        began = time.perf_counter()
        review_match(match, "2-ply", workers)
        return time.perf_counter() - began


def _theirs(file: Path, threads: int) -> float:
    script = [f"set threads {threads}", f"import mat {file}"]
    for part in ("chequerplay", "cubedecision"):
        script += [f"set analysis {part} evaluation {each}" for each in _GNUBG_LEVEL]
    return run_gnubg(*script, "analyse match")[0] - run_gnubg(*script)[0]


_GNUBG_LEVEL = "plies 2", "cubeful on", "prune on"


def main(record: Record) -> None:
    print(f"{len(record.match.games)} games, {record.rolls} rolls")
    print(f"{'threads':8}{'Tavla, s':>10}{'gnubg, s':>10}{'ratio':>8}")
    with TemporaryDirectory() as folder:
        file = Path(folder) / "match.mat"
        file.write_text(write_match(record, "mat"), "utf-8")
        for threads in sorted({1, ALL_CORES}):
            ours, theirs = _ours(file, threads), _theirs(file, threads)
            print(f"{threads:<8}{ours:10.1f}{theirs:10.1f}{ours / theirs:8.2f}")


if __name__ == "__main__":
    if sys.argv[2:]:
        print(_time_review(sys.argv[1], int(sys.argv[2])))
    else:
        main(read_match(sys.argv[1]) if sys.argv[1:] else Record(played_match("advanced", 1)))
