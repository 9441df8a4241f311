"""Judging one moment of a match with the engine."""

from collections.abc import Callable, Sequence
from dataclasses import fields
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from tavla.analysis.choices import Moment
from tavla.analysis.position_kinds import kind_of
from tavla.analysis.review_data import CubeEquities, Decision, Option
from tavla.engine import Chances, RankedPlay
from tavla.engine.equity_table import match_winning_chance
from tavla.rules import Position, Stakes

if TYPE_CHECKING:
    from tavla.engine import Engine

#: Choices that all lie this close together are no decision.
_INDIFFERENT = 0.001
#: Not doubling is obvious when doubling would lose this much, or when the game is this bad.
_CLEAR_NO_DOUBLE, _HOPELESS = 0.2, -0.9
#: What the net alone puts this far from a double is not worth a search.
_FAR_FROM_A_DOUBLE = 0.3


class _Verdict(NamedTuple):
    options: Sequence[Option]
    #: One of the options, unless the play was illegal.
    taken: Option
    counted: bool
    #: The deciding player's chance to win the game afterwards.
    win: float
    luck: float = 0.0
    cube: CubeEquities | None = None


def judge(engine: "Engine", moment: Moment, level: str = "2-ply", candidates: int = 8) -> Decision:
    """The verdict on a moment, or a new one on a decision, by an engine for the match's variant.

    Of the legal plays it keeps the best `candidates`, and the one that was made.
    """
    judges: dict[str, Callable[[Engine, Moment, str], _Verdict]] = {
        "play": partial(_play, candidates=candidates),
        "name": _name,
        "double": _double,
        "take": _take,
    }
    verdict = judges[moment.type](engine, moment, level)
    options, taken = tuple(verdict.options), verdict.taken
    stakes = moment.stakes if moment.player == moment.mover else moment.stakes.flipped()

    def for_player_0(chance: float) -> float:
        return min(max(1 - chance if moment.player else chance, 0.0), 1.0)

    return Decision(
        **{field.name: getattr(moment, field.name) for field in fields(Moment)},
        kind=kind_of(moment.position, engine.variant),
        options=options,
        chosen=next((rank for rank, option in enumerate(options) if option is taken), None),
        counted=verdict.counted,
        win=for_player_0(verdict.win),
        match_win=for_player_0(match_winning_chance(taken.equity, stakes)) if stakes.away else None,
        luck=verdict.luck,
        cube=verdict.cube,
    )


def _play(engine: "Engine", moment: Moment, level: str, candidates: int) -> _Verdict:
    position, dice, stakes = moment.position, moment.dice, moment.stakes
    assert dice
    result, named = Position.from_id(moment.choice), moment.throw == "named"
    ranked = engine.rank_plays(position, dice, level, stakes=stakes, include=result, named=named)
    options = {
        each.play.result: Option(
            str(each.play), each.equity, each.level, tuple(each.chances), each.play.steps
        )
        for rank, each in enumerate(ranked)
        if rank < max(candidates, 1) or each.play.result == result
    } or {position.flipped(): _turn_passed(engine, position.flipped(), stakes, level)}
    taken = options.get(result) or _turn_passed(engine, result, stakes, level)
    luck = 0.0 if named else engine.luck(position, dice, stakes, opening=moment.throw == "opening")
    counted = result in options and _matters(ranked)
    return _Verdict(list(options.values()), taken, counted, taken.chances[0], luck)


def _turn_passed(engine: "Engine", result: Position, stakes: Stakes, level: str) -> Option:
    theirs = engine.evaluate(result, level, stakes=stakes.flipped())
    return Option("", -theirs.equity, level, _flipped(theirs.chances))


def _name(engine: "Engine", moment: Moment, level: str) -> _Verdict:
    position, stakes, die = moment.position, moment.stakes, int(moment.choice[0])
    ranked = engine.rank_doubles(position, level, stakes)
    options = [Option(str(each) * 2, equity, level) for each, equity in ranked]
    plays = engine.rank_plays(position, (die, die), "0-ply", stakes=stakes, named=True)
    best = plays[0] if plays else _turn_passed(engine, position.flipped(), stakes, "0-ply")
    return _Verdict(options, _taken(options, moment), _matters(options), best.chances[0])


def _double(engine: "Engine", moment: Moment, level: str) -> _Verdict:
    waited = moment.choice == "no double"
    for depth in dict.fromkeys(("0-ply", level) if waited else (level,)):
        cube = engine.cube_decision(moment.position, depth, moment.stakes)
        doubled = 2 * cube.double_take if cube.beaver else min(cube.double_take, cube.double_pass)
        gap = cube.no_double - doubled
        if gap > _FAR_FROM_A_DOUBLE:
            break
    equities = {"no double": cube.no_double, "double": doubled}
    options = _cube_options(equities, depth, tuple(cube.chances))
    obvious = waited and gap > 0 and (gap > _CLEAR_NO_DOUBLE or cube.no_double < _HOPELESS)
    return _Verdict(
        options,
        _taken(options, moment),
        _matters(options) and not obvious,
        cube.chances.win,
        cube=CubeEquities(cube.no_double, cube.double_take, cube.double_pass),
    )


def _take(engine: "Engine", moment: Moment, level: str) -> _Verdict:
    cube = engine.cube_decision(moment.position, level, moment.stakes)
    # A beaver doubles the stakes and leaves the cube where it is.
    taken = 2 * cube.no_double if moment.beavered else cube.double_take
    chances = tuple(cube.chances)
    if moment.player != moment.mover:
        taken, chances = -taken, _flipped(cube.chances)
    equities = {"take": taken, "pass": -1.0} | ({"beaver": 2 * taken} if moment.may_beaver else {})
    options = _cube_options(equities, level, chances)
    return _Verdict(
        options,
        _taken(options, moment),
        _matters(options),
        0.0 if moment.choice == "pass" else chances[0],
        cube=CubeEquities(cube.no_double, taken if moment.player == moment.mover else -taken, 1.0),
    )


def _cube_options(equities: dict[str, float], level: str, chances: Sequence[float]) -> list[Option]:
    options = [Option(label, equity, level, tuple(chances)) for label, equity in equities.items()]
    return sorted(options, key=lambda option: -option.equity)


def _taken(options: Sequence[Option], moment: Moment) -> Option:
    return next(option for option in options if option.label == moment.choice)


def _matters(options: Sequence[Option] | Sequence[RankedPlay]) -> bool:
    return bool(options) and options[0].equity - options[-1].equity > _INDIFFERENT


def _flipped(chances: Chances) -> tuple[float, ...]:
    return 1 - chances.win, *chances[3:], *chances[1:3]
