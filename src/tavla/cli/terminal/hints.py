"""The engine's advice on the decision at hand."""

from typing import TYPE_CHECKING, NamedTuple

from tavla.analysis.explanations import explain_best, explain_cube
from tavla.cli.verdicts import cube_lines, play_lines
from tavla.errors import TavlaError
from tavla.rules import Match, Play

if TYPE_CHECKING:
    from tavla.engine import Engine

_LEVEL = "2-ply"
_PLAYS_SHOWN = 5


class Hint(NamedTuple):
    lines: list[str]
    #: Those that the lines number.
    plays: list[Play]


def hint_for(engine: "Engine", match: Match) -> Hint:
    position, dice, stakes, named = match.position, match.dice, match.stakes, match.dice_are_named
    if match.phase == "move" and dice:
        ranked = engine.rank_plays(position, dice, _LEVEL, stakes=stakes, named=named)
        reasons = explain_best(engine.variant, position, dice, ranked, stakes=stakes, named=named)
        shown = ranked[:_PLAYS_SHOWN]
        lines = [*play_lines(shown), *(each.sentence() for each in reasons)]
        return Hint(lines, [each.play for each in shown])
    if match.phase == "name":
        doubles = engine.rank_doubles(position, _LEVEL, stakes)
        return Hint([f"{die}-{die}  {equity:+.3f}" for die, equity in doubles], [])
    answering = match.phase == "doubled"
    if not (answering or match.can_double):
        raise TavlaError("There is no hint for this decision.")
    cube = engine.cube_decision(position, _LEVEL, stakes)
    reasons = explain_cube(position, cube, stakes, answering=answering)
    heading = ["For the doubler:"] if answering else []
    lines = cube_lines(cube, answering or stakes.cube_is_live)
    return Hint([*heading, *lines, *(each.sentence() for each in reasons)], [])
