"""What the engine would do at a table."""

from fastapi import APIRouter

from tavla.club.intents import require_started
from tavla.club.refusals import N_, ConflictError
from tavla.rules import OutOfTurnError
from tavla.web import schemas
from tavla.web.advice import hint_for
from tavla.web.dependencies import TheClub, TheTable, Who

TABLE_LEVEL = "2-ply"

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
        return hint_for(engine, position, match.dice, stakes, TABLE_LEVEL, match.dice_are_named)

    return await club.think(who, think)
