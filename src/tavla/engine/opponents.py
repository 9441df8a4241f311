"""The computer as an opponent, at six strengths. It is given the match so far and never the dice.

A weaker one misjudges plays the way people do: it fears blots too much, cannot resist a hit or a
pin, likes any point that it can make, and sees the rest a little blurred.
It never gives away more than a cap.
"""

from dataclasses import dataclass
from functools import cache
from math import inf
from random import Random
from typing import TYPE_CHECKING

from tavla.engine.levels import CLOSE_CUBE, Level
from tavla.engine.results import CubeDecision, RankedPlay
from tavla.errors import TavlaError
from tavla.rules import (
    BAR,
    Accept,
    Action,
    Beaver,
    Double,
    Match,
    Move,
    NameDouble,
    Pass,
    Play,
    Refuse,
    Stakes,
    Take,
    Variant,
)
from tavla.rules.arguments import require

if TYPE_CHECKING:
    from tavla.engine.engine import Engine


@dataclass(frozen=True)
class Skill:
    level: str
    blur: float = 0  # in equity; set so that `benchmarks.opponents` measures the intended PR


_SKILLS = {
    "beginner": Skill("0-ply", 0.24),
    "casual": Skill("0-ply", 0.14),
    "intermediate": Skill("0-ply", 0.09),
    "advanced": Skill("0-ply", 0.052),
    "expert": Skill("0-ply", 0.02),
    "master": Skill("best"),
}
STRENGTHS = tuple(_SKILLS)
_PLAKOTO_BLUR = 1.25  # the same blur costs less there
_SECONDS_FOR_A_ROLLOUT = 0.1  # with less, its first round would be begun and thrown away


def _worst_slip(blur: float) -> float:
    return min(3.5 * blur, 0.5)


@cache
def _engine(variant: Variant) -> "Engine":
    from tavla.engine.engine import Engine

    return Engine(variant)


def choose_action(match: Match, strength: str, seconds: float | None = None) -> Action | None:
    """What the side that must decide does now; None means that it rolls.

    The master thinks for about a second at most. A busy server can allow it fewer `seconds`.
    """
    require(match, Match, "Give a Match")
    if strength not in STRENGTHS:
        raise TavlaError(f"there is no strength {strength!r}; choose {', '.join(STRENGTHS)}")
    engine, skill = _engine(match.variant).within(seconds), _SKILLS[strength]
    if skill.level == Level.BEST and seconds is not None and seconds < _SECONDS_FOR_A_ROLLOUT:
        skill = Skill(Level.TWO_PLY)
    return decide(engine, skill, match)


def decide(engine: "Engine", skill: Skill, match: Match) -> Action | None:
    seat = match.decider
    if seat is None or (match.phase == "roll" and not match.can_double):
        return None
    # Seeded by what is on the table, so that a restarted server makes the same choice.
    rng = Random(f"{match.position.id} {match.dice} {match.action_count}")
    match match.phase:
        case "move":
            play = _choose_play(engine, match, skill, rng)
            return Move(seat, play.legs if play else ())
        case "name":
            return NameDouble(
                seat, engine.rank_doubles(match.position, skill.level, match.stakes)[0][0]
            )
        case "resigned":
            return Accept(seat) if _resignation_is_enough(engine, match, seat) else Refuse(seat)
        case _:
            return _cube_action(engine, match, seat, skill, rng)


def _choose_play(engine: "Engine", match: Match, skill: Skill, rng: Random) -> Play | None:
    assert match.dice
    question = match.position, match.dice, skill.level, match.rules.cube, match.stakes
    if not skill.blur:
        return engine.best_play(*question, named=match.dice_are_named)
    ranked = engine.rank_plays(*question, named=match.dice_are_named)
    if not ranked:
        return None
    best = ranked[0]
    # Even beginners run and bear off fairly well, and in a decided game every play looks equal.
    blur = skill.blur * min(1, 20 * best.chances.win * (1 - best.chances.win))
    if match.position.is_race:
        blur /= 5
    elif match.position.family == "pinning":
        blur *= _PLAKOTO_BLUR

    costs = _costs(ranked, match.stakes)

    def appeal(play: Play) -> float:
        return blur * (rng.gauss(0, 0.8) + _first_impression(play)) - costs[play]

    return max((play for play, cost in costs.items() if cost <= _worst_slip(blur)), key=appeal)


def _costs(ranked: list[RankedPlay], stakes: Stakes) -> dict[Play, float]:
    """With the cube or without, whichever is more: a person who could cash may play on."""
    from tavla.engine.cube import cube_for

    cubeless = cube_for(stakes, False).cubeless([each.chances for each in ranked]).tolist()
    return {
        each.play: max(ranked[0].equity - each.equity, cubeless[0] - plain)
        for each, plain in zip(ranked, cubeless, strict=True)
    }


def _first_impression(play: Play) -> float:
    own = play.result.opponent[1:BAR]
    if play.result.family == "running":
        return 0.3 * sum(count > 0 for count in own)
    points = sum(count > 1 for count in own)
    hits = sum(step.hit for step in play.steps) + len(play.result.pinned[0])
    return 0.3 * points + 0.6 * hits - 0.4 * own.count(1)


def _cube_action(
    engine: "Engine", match: Match, seat: int, skill: Skill, rng: Random
) -> Action | None:
    quick = Level.TWO_PLY if skill.level == Level.BEST else skill.level
    verdict = engine.cube_decision(match.position, quick, match.stakes)
    if quick != skill.level and _margin(match, verdict) < CLOSE_CUBE:
        verdict = engine.cube_decision(match.position, skill.level, match.stakes)
    worst = _worst_slip(skill.blur)
    misjudged = max(-worst, min(rng.gauss(0, 2 * skill.blur), worst))
    if match.phase == "roll":
        if not skill.blur or not match.stakes.cube_is_live:
            return Double(seat) if verdict.double else None
        # Weaker players double late.
        gain = min(verdict.double_take + misjudged, 1) - verdict.no_double
        return (
            Double(seat) if gain > skill.blur * verdict.take / 2 or verdict.no_double == 1 else None
        )
    if match.phase == "beavered":
        # The cube has gone up once and belongs to the opponent; passing loses that much.
        mine = 2 * verdict.no_double * (1 if seat == match.turn else -1)
        if mine > 0 and match.can_beaver:
            return Beaver(seat)
        return Take(seat) if mine >= -1 else Pass(seat)
    if verdict.beaver and match.can_beaver:
        return Beaver(seat)
    return Take(seat) if verdict.double_take + misjudged <= 1 else Pass(seat)


def _margin(match: Match, verdict: CubeDecision) -> float:
    """How far a double or its answer is from going the other way."""
    if match.phase == "roll" and match.stakes.cube_is_live:
        return abs(min(verdict.double_take, 1) - verdict.no_double)
    return abs(verdict.double_take - 1) if match.phase == "doubled" else inf


def _resignation_is_enough(engine: "Engine", match: Match, seat: int) -> bool:
    """Whether the points on offer are as good as playing on, with the dice as they lie."""
    from tavla.engine.cube import cube_for

    position, stakes = match.position, match.stakes
    equity = engine.evaluate(position, "2-ply", True, stakes).equity
    if match.dice:
        equity += engine.luck(position, match.dice, stakes)
    if seat != match.turn:
        equity, stakes = -equity, stakes.flipped()
    level = stakes.points(match.resignation) // stakes.cube
    return bool(cube_for(stakes, True).payoffs[0, 0, level - 1] >= equity - 0.001)
