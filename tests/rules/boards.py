"""Positions written as in a book: `point:count` for each side, in its own numbering."""

from tavla.rules import Match, Position, Rules, SetUp


def board(mover, opponent):
    return Position.from_points(*map(points, (mover, opponent)))


def points(text):
    return dict(map(int, pair.split(":")) for pair in text.split() if pair != "none")


def set_up(mover, opponent, rules=None, **cube):
    """A match with player 0 to roll."""
    return Match(rules or Rules(), [SetUp(0, board(mover, opponent), **cube)])
