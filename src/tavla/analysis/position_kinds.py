"""A rough sorting of positions, so that players can see where their errors fall."""

from itertools import groupby
from typing import Literal, get_args

from tavla.rules import BAR, Position, Variant
from tavla.rules.movement import HOME
from tavla.rules.position import Side, rearmost

Kind = Literal[
    "opening", "middle game", "blitz", "prime", "holding game", "back game", "race", "bear-off"
]
KINDS: tuple[Kind, ...] = get_args(Kind)

#: The opening lasts until a side has moved more checkers than this, or its back ones have escaped.
_OPENING_CHECKERS = 4
#: A checker has escaped once it is past the enemy's bar point.
_ESCAPED = 18
_PRIME_POINTS = 5
_BACK_GAME_PIPS = 40


def kind_of(position: Position, variant: Variant) -> Kind:
    """The kind of game on the board, whichever side is playing it."""
    sides = position.mover, position.opponent
    if position.is_race:
        return "bear-off" if rearmost(position.mover) <= HOME else "race"
    if all(_is_undeveloped(side, variant) for side in sides):
        return "opening"
    views = position, position.flipped()
    if any(map(_is_back_game, views)):
        return "back game"
    if any(map(_is_prime, views)):
        return "prime"
    if any(map(_is_blitz, views)):
        return "blitz"
    return "holding game" if any(map(_is_holding, views)) else "middle game"


def _is_undeveloped(side: Side, variant: Variant) -> bool:
    moved = sum(max(was - now, 0) for was, now in zip(variant.start.mover, side, strict=True))
    return moved <= min(_OPENING_CHECKERS, variant.checkers // 3) and rearmost(side) >= _ESCAPED


def _points(side: Side, first: int, last: int) -> int:
    return sum(count > 1 for count in side[first : last + 1])


def _anchors(side: Side) -> int:
    return _points(side, BAR - HOME, BAR - 1)


def _is_back_game(view: Position) -> bool:
    mine, theirs = view.pips
    return _anchors(view.mover) > 1 and mine - theirs >= _BACK_GAME_PIPS


def _is_prime(view: Position) -> bool:
    """Whether the mover has a wall outside the home board too, with a checker behind it."""
    ahead = view.mover[max(BAR + 1 - rearmost(view.opponent), 1) : BAR]
    runs = (len(list(run)) for made, run in groupby(ahead, lambda count: count > 1) if made)
    return max(runs, default=0) >= _PRIME_POINTS and _points(view.mover, 1, HOME) < HOME


def _is_blitz(view: Position) -> bool:
    attacked = view.opponent[BAR] > 0 and not _anchors(view.opponent)
    return attacked and _points(view.mover, 1, HOME) >= 3


def _is_holding(view: Position) -> bool:
    """Whether the mover holds an anchor against a side whose back checkers have escaped."""
    return _points(view.mover, _ESCAPED, BAR - 1) > 0 and rearmost(view.opponent) < _ESCAPED
