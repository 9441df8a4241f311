"""Compare the legal plays of the rules library with Open Sage's on random positions and rolls.

Run as `python -m benchmarks.legal_plays [COUNT]`. Any difference makes the exit status 1.

One is known and counted apart. When the last checker can go off with one die, or hit with the other
first, Open Sage allows both. Like GNU Backgammon, we hold to the duty to play both dice.
"""

import random
import sys
from collections.abc import Iterator
from itertools import islice

import bgsage

from benchmarks.random_play import scattered_position
from tavla.rules import BAR, ROLLS, Dice, Play, Position, variant


def sage_board(position: Position) -> list[int]:
    points = (position.mover[at] - position.opponent[BAR - at] for at in range(1, BAR))
    return [position.opponent[BAR], *points, position.mover[BAR]]


def cases(seed: int) -> Iterator[tuple[Position, Dice, list[Play]]]:
    """Positions of random games and scattered positions by turns, each with a roll."""
    chance, game = random.Random(seed), variant("backgammon")
    position = game.start
    while True:
        for board in (scattered_position(chance), position):
            dice = chance.choice(ROLLS)
            plays = game.legal_plays(board, dice)
            yield board, dice, plays
        position = chance.choice(plays).result if plays else position.flipped()
        if position.is_over:
            position = game.start


def compare(count: int, seed: int) -> tuple[list[str], list[str]]:
    """The cases that differ, and those where Open Sage only adds the shortcut described above."""
    different: list[str] = []
    shortcuts: list[str] = []
    for position, dice, plays in islice(cases(seed), count):
        board = sage_board(position)
        ours = sorted(sage_board(play.result.flipped()) for play in plays)
        # Open Sage may give a lost turn as the board unchanged.
        theirs = sorted(each for each in bgsage.possible_moves(board, *dice) if each != board)
        if theirs != ours:
            shortcut = sage_board(Position((0,) * len(position.mover), position.opponent))
            is_shortcut = sum(position.mover) == 1 and theirs == sorted([*ours, shortcut])
            (shortcuts if is_shortcut else different).append(f"{position.id} {dice[0]}{dice[1]}")
    return different, shortcuts


if __name__ == "__main__":
    total = int(sys.argv[1]) if sys.argv[1:] else 100_000
    wrong, known = compare(total, seed=1)
    print(f"{total:,} positions and rolls: {len(wrong)} differ", *wrong[:20])
    print(f"{len(known)} more where Open Sage also lets the last checker skip a hit", *known[:3])
    sys.exit(bool(wrong))
