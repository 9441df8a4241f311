"""What the engine would do: at a table, or in any position given by its ID."""

from typing import TYPE_CHECKING, Annotated, Literal

from fastapi import APIRouter, Query

from tavla.club.events import steps_of
from tavla.club.intents import require_started
from tavla.club.refusals import N_, ConflictError
from tavla.formats import parse_id
from tavla.rules import Dice, OutOfTurnError, Position, Stakes, parse_dice
from tavla.web import schemas
from tavla.web.dependencies import TheClub, TheTable, Who

if TYPE_CHECKING:
    from tavla.engine import Engine

PLAYS_IN_A_HINT = 10
TABLE_LEVEL = "2-ply"

PositionId = Annotated[
    str,
    Query(
        max_length=200,
        description="An XGID, a Position ID or PositionID:MatchID.",
        examples=["4HPwATDgc/ABMA"],
    ),
]
Level = Literal["0-ply", "1-ply", "2-ply", "3-ply", "best"]
VariantName = Annotated[str, Query(alias="variant", max_length=40, examples=["backgammon"])]

router = APIRouter(prefix="/api", tags=["Engine"])


@router.get("/matches/{match_id}/hint")
async def hint_at_table(table: TheTable, club: TheClub, who: Who) -> schemas.Hint:
    """For the decision that you face now. Between friends, only if both allowed hints."""
    seats, match = table.require_seats(who), table.match
    table.require_hints()
    club.require_hints_for(match.position, who)
    require_started(table.session)
    if table.session.turn not in seats:
        raise OutOfTurnError("not_your_turn")
    if match.phase in ("resigned", "beavered") or (match.phase == "roll" and not match.can_double):
        raise ConflictError("nothing_to_hint", N_("There is no hint for this decision."))

    def think() -> schemas.Hint:
        engine = club.engines.get(match.rules.variant)
        position, stakes = match.position, match.stakes
        if match.phase == "name":
            ranked = engine.rank_doubles(position, level=TABLE_LEVEL, stakes=stakes)
            return schemas.Hint(doubles=[schemas.RankedDouble(die=d, equity=e) for d, e in ranked])
        return _hint(engine, position, match.dice, stakes, TABLE_LEVEL)

    return await club.think(who, think)


@router.get("/hint")
async def hint(
    club: TheClub,
    who: Who,
    id: PositionId,
    dice: Annotated[str | None, Query(max_length=8, examples=["31"])] = None,
    level: Level = "2-ply",
    variant_name: VariantName = "backgammon",
) -> schemas.Hint:
    """The best plays if there are dice, here or in the ID; otherwise the cube decision."""
    given = parse_id(id, variant_name)
    game = given.match.rules.variant
    roll = parse_dice(dice) if dice else given.dice
    club.require_hints_for(given.position, who)
    return await club.think(
        who, lambda: _hint(club.engines.get(game), given.position, roll, given.stakes, level)
    )


@router.get("/evaluation")
async def evaluation(
    club: TheClub,
    who: Who,
    id: PositionId,
    level: Level = "2-ply",
    cubeful: bool = True,
    variant_name: VariantName = "backgammon",
) -> schemas.Evaluation:
    """The equity and chances of the side on roll, before it rolls."""
    given = parse_id(id, variant_name)
    game = given.match.rules.variant
    club.require_hints_for(given.position, who)

    def think() -> schemas.Evaluation:
        engine = club.engines.get(game)
        found = engine.evaluate(given.position, level=level, cubeful=cubeful, stakes=given.stakes)
        return schemas.Evaluation.model_validate(found, from_attributes=True)

    return await club.think(who, think)


def _hint(
    engine: "Engine", position: Position, dice: Dice | None, stakes: Stakes, level: str
) -> schemas.Hint:
    if dice is None:
        cube = engine.cube_decision(position, level=level, stakes=stakes)
        return schemas.Hint(cube=schemas.CubeAdvice.model_validate(cube, from_attributes=True))
    ranked = engine.rank_plays(position, dice, level=level, cubeful=True, stakes=stakes)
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
