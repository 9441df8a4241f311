"""The engine's advice on one decision, as the API gives it. Call these from the work queue."""

from typing import TYPE_CHECKING

from tavla.club.events import steps_of
from tavla.rules import Dice, Position, Stakes
from tavla.web import schemas

if TYPE_CHECKING:
    from tavla.engine import CubeDecision, Engine, RankedPlay

PLAYS_IN_A_HINT = 10


def hint_for(
    engine: "Engine",
    position: Position,
    dice: Dice | None,
    stakes: Stakes,
    level: str,
    named: bool = False,
) -> schemas.Hint:
    """The best plays of the dice or, without dice, the cube decision."""
    if dice is None:
        return cube_hint(engine.cube_decision(position, level, stakes))
    return plays_hint(engine.rank_plays(position, dice, level, stakes=stakes, named=named), dice)


def cube_hint(cube: "CubeDecision") -> schemas.Hint:
    return schemas.Hint(cube=schemas.CubeAdvice.model_validate(cube, from_attributes=True))


def plays_hint(ranked: list["RankedPlay"], dice: Dice) -> schemas.Hint:
    plays = [
        schemas.RankedPlay(
            play=str(choice.play),
            steps=list(steps_of(choice.play, dice)),
            result=choice.play.result.id,
            equity=choice.equity,
            chances=schemas.Chances.model_validate(choice.chances, from_attributes=True),
            level=choice.level,
        )
        for choice in ranked[:PLAYS_IN_A_HINT]
    ]
    return schemas.Hint(plays=plays)
