"""What the engine would do at a table, and what the tutor thinks of an action before it is made."""

from gettext import NullTranslations
from typing import TYPE_CHECKING

from fastapi import APIRouter, Request

from tavla.analysis.choices import moments
from tavla.analysis.explanations import explain_best, explain_cube, explain_play
from tavla.analysis.reasons import Reason, reason
from tavla.club.club import Club
from tavla.club.intents import action_for, require_started
from tavla.club.refusals import N_, ConflictError
from tavla.club.requests import ActionRequest
from tavla.club.table import Table, stale
from tavla.club.visitor import Visitor
from tavla.rules import Match, OutOfTurnError, Position, Roll
from tavla.web import schemas
from tavla.web.advice import cube_hint, plays_hint
from tavla.web.dependencies import TheClub, TheTable, Who
from tavla.web.i18n import language_of, translations

if TYPE_CHECKING:
    from tavla.engine import Engine

TABLE_LEVEL = "2-ply"

_DECISIONS = ("play", "name_double", "double", "take", "pass", "beaver")
# The tutor judges only the choice not to double, so it must never touch the real dice.
_ANY_DICE = (6, 5)

router = APIRouter(prefix="/api", tags=["Engine"])


@router.get("/matches/{match_id}/hint")
async def hint_at_table(request: Request, table: TheTable, club: TheClub, who: Who) -> schemas.Hint:
    """For the decision that you face now. Between friends, only if both allowed hints."""
    match, words = _decision_at(table, club, who), translations(language_of(request))
    return await club.think(who, lambda: _hint(club.engines.get(match.rules.variant), match, words))


@router.post("/matches/{match_id}/tutor")
async def tutor(
    request: Request, intent: ActionRequest, table: TheTable, club: TheClub, who: Who
) -> schemas.TutorVerdict:
    """Judges an action without making it, wherever you may have a hint."""
    match, words = _decision_at(table, club, who), translations(language_of(request))
    if intent.after != match.action_count:
        raise stale()
    if intent.type == "roll":
        after = match.apply(Roll(table.session.turn or 0, _ANY_DICE))
    elif intent.type in _DECISIONS:
        seats = table.seats_of(who)
        after = match.apply(action_for(table.session, seats, intent, lambda _: _ANY_DICE))
    else:
        raise _nothing_to_hint()

    def think() -> schemas.TutorVerdict:
        from tavla.analysis.verdicts import judge  # It loads NumPy.

        found = moments(after, game=len(match.games) - 1)
        if not found or found[-1].action != match.action_count:
            return schemas.TutorVerdict(verdict="fine", loss=0, hint=None)
        engine = club.engines.get(match.rules.variant)
        decision = judge(engine, found[-1], TABLE_LEVEL)
        played = after.last_play.result if intent.type == "play" and after.last_play else None
        hint = None if decision.grade == "fine" else _hint(engine, match, words, played)
        return schemas.TutorVerdict(verdict=decision.grade, loss=decision.loss, hint=hint)

    return await club.think(who, think)


def _decision_at(table: Table, club: Club, who: Visitor) -> Match:
    """The match, if it waits for this visitor to decide something and allows them advice."""
    seats, match = table.require_seats(who), table.match
    table.require_hints()
    club.require_hints_for(match.position, who)
    require_started(table.session)
    if table.session.turn not in seats:
        raise OutOfTurnError("not_your_turn")
    if match.phase not in ("move", "name", "doubled") and not match.can_double:
        raise _nothing_to_hint()
    return match


def _nothing_to_hint() -> ConflictError:
    return ConflictError("nothing_to_hint", N_("There is no hint for this decision."))


def _hint(
    engine: "Engine", match: Match, words: NullTranslations, played: Position | None = None
) -> schemas.Hint:
    if match.phase == "move":
        hint, reasons = _plays(engine, match, played)
    elif match.phase == "name":
        hint, reasons = _doubles(engine, match)
    else:
        cube = engine.cube_decision(match.position, TABLE_LEVEL, match.stakes)
        hint = cube_hint(cube)
        answering = match.phase == "doubled"
        reasons = explain_cube(match.position, cube, match.stakes, answering=answering)
    hint.reasons = [each.sentence(words) for each in reasons]
    return hint


def _plays(
    engine: "Engine", match: Match, played: Position | None
) -> tuple[schemas.Hint, list[Reason]]:
    assert match.dice
    turn = engine.variant, match.position, match.dice
    stakes, named = match.stakes, match.dice_are_named
    ranked = engine.rank_plays(*turn[1:], TABLE_LEVEL, stakes=stakes, include=played, named=named)
    worse = next((each for each in ranked[1:] if each.play.result == played), None)
    if worse:
        plays, chances = (ranked[0].play, worse.play), (ranked[0].chances, worse.chances)
        reasons = explain_play(*turn, *plays, chances=chances, stakes=stakes, named=named)
    else:
        reasons = explain_best(*turn, ranked, stakes=stakes, named=named)
    return plays_hint(ranked, match.dice), reasons


def _doubles(engine: "Engine", match: Match) -> tuple[schemas.Hint, list[Reason]]:
    ranked = engine.rank_doubles(match.position, TABLE_LEVEL, match.stakes)
    hint = schemas.Hint(doubles=[schemas.RankedDouble(die=d, equity=e) for d, e in ranked])
    dice = ranked[0][0], ranked[0][0]
    play = engine.best_play(match.position, dice, TABLE_LEVEL, stakes=match.stakes, named=True)
    if play is None:
        return hint, []
    achieved = explain_play(engine.variant, match.position, dice, play, named=True)
    return hint, [reason("then_play", play=str(play)), *achieved[:2]]
