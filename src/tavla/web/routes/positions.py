"""Hints and evaluations for any position, given by its ID."""

import re
from typing import Annotated, Literal

from fastapi import APIRouter, Query
from pydantic import AfterValidator

from tavla.formats import parse_id
from tavla.rules import parse_dice
from tavla.web.advice import hint_for
from tavla.web.dependencies import TheClub, Who
from tavla.web.schemas import Evaluation, Hint

_GNU_ID = re.compile(r"[\w /]{14}(~\d+~\d+)?(:[\w /]{12})?")

PositionId = Annotated[
    str,
    Query(
        max_length=200,
        description="An XGID, a Position ID or PositionID:MatchID.",
        examples=["4HPwATDgc/ABMA"],
    ),
    # An ID pasted into an address has its plus signs read as spaces.
    AfterValidator(lambda text: text.replace(" ", "+") if _GNU_ID.fullmatch(text) else text),
]
Level = Literal["0-ply", "1-ply", "2-ply", "3-ply", "best"]
VariantName = Annotated[str, Query(alias="variant", max_length=40, examples=["backgammon"])]

router = APIRouter(prefix="/api", tags=["Engine"])


@router.get("/hint")
async def hint(
    club: TheClub,
    who: Who,
    id: PositionId,
    dice: Annotated[str | None, Query(max_length=8, examples=["31"])] = None,
    level: Level = "2-ply",
    variant_name: VariantName = "backgammon",
) -> Hint:
    """The best plays if there are dice, here or in the ID; otherwise the cube decision."""
    given = parse_id(id, variant_name)
    game = given.match.rules.variant
    roll = parse_dice(dice) if dice else given.dice
    club.require_hints_for(given.position, who)
    return await club.think(
        who, lambda: hint_for(club.engines.get(game), given.position, roll, given.stakes, level)
    )


@router.get("/evaluation")
async def evaluation(
    club: TheClub,
    who: Who,
    id: PositionId,
    level: Level = "2-ply",
    cubeful: bool = True,
    variant_name: VariantName = "backgammon",
) -> Evaluation:
    """The equity and chances of the side on roll, before it rolls."""
    given = parse_id(id, variant_name)
    game = given.match.rules.variant
    club.require_hints_for(given.position, who)
    found = await club.think(
        who, lambda: club.engines.get(game).evaluate(given.position, level, cubeful, given.stakes)
    )
    return Evaluation.model_validate(found, from_attributes=True)
