"""The equity that each player lost, by our review and by the analysis stored in .xg files.

Run as `python -m benchmarks.review_agreement FILE.xg...`. The files must have been analysed.
"""

import sys
from pathlib import Path

from tavla.analysis import review_match
from tavla.cli.options import ALL_CORES
from tavla.formats import read_match, xg
from tavla.workers import open_workers

_NOT_ANALYSED = -1000


def stored_losses(data: bytes) -> list[float]:
    lost = [0.0, 0.0]
    for record in xg.records(data):
        errors = []
        if record.kind == xg.MOVE:
            errors = [(record.player(64), record.float64(2312))]
        elif record.kind == xg.CUBE:
            doubler = record.player(12)
            errors = [(doubler, record.float64(200)), (1 - doubler, record.float64(216))]
        for player, error in errors:
            lost[player] += abs(error) if error != _NOT_ANALYSED else 0
    return lost


def main(files: list[str]) -> None:
    print(f"{'':20}{'XG':>8}{'Tavla':>8}{'difference':>12}")
    with open_workers(ALL_CORES) as workers:
        for file in map(Path, files):
            review = review_match(read_match(file).match, "2-ply", workers)
            for player, theirs in enumerate(stored_losses(file.read_bytes())):
                ours = review.rating(player).equity_lost
                difference = f"{ours / theirs - 1:+.0%}" if theirs else "not analysed"
                name = f"{file.name}, {('left', 'right')[player]}"
                print(f"{name:20}{theirs:8.3f}{ours:8.3f}{difference:>12}")


if __name__ == "__main__":
    if not sys.argv[1:]:
        sys.exit(__doc__)
    main(sys.argv[1:])
