"""A player's own mistakes as problems."""

import asyncio
import time

from fastapi import APIRouter, Request
from starlette.responses import Response

from tavla.club.review import findings, practice
from tavla.club.review.requests import Answer
from tavla.store import cards
from tavla.store.reviews import Mistake
from tavla.web.dependencies import TheClub, Who
from tavla.web.i18n import language_of, translations
from tavla.web.pages import render
from tavla.web.review import schemas, views
from tavla.web.review.dependencies import OpenTable, TheDecision, TheKeeper

router = APIRouter(tags=["Practice"])


@router.get("/practice", include_in_schema=False)
async def practice_page(request: Request) -> Response:
    return render(request, "review/practice.html")


@router.get("/api/practice")
async def next_problem(
    request: Request, club: TheClub, who: Who, keeper: TheKeeper
) -> schemas.Deck:
    """How many problems you have, and the one to do now."""

    def look() -> tuple[cards.Deck, Mistake | None]:
        with club.database.read() as connection:
            now = time.time()
            return cards.deck(connection, keeper, now), cards.next_up(connection, keeper, now)

    deck, mistake = await asyncio.to_thread(look)
    if mistake is None:
        return schemas.Deck(**deck._asdict(), problem=None)
    session = (await club.table(mistake.match_id, who)).session
    decision = await asyncio.to_thread(
        findings.decision_at, club.database, session, mistake.action, mistake.type
    )
    findings.require_fair_play(club, who, [decision])
    language = translations(language_of(request))
    verdict = await asyncio.to_thread(views.explained, session.header.rules, decision, language)
    with club.database.read() as connection:
        match = views.entry(connection, session.header, who)
    return schemas.Deck(**deck._asdict(), problem=schemas.Due(match=match, verdict=verdict))


@router.post("/api/matches/{match_id}/decisions/{action}/{type}/attempts")
async def try_again(
    request: Request,
    answer: Answer,
    table: OpenTable,
    decision: TheDecision,
    club: TheClub,
    who: Who,
) -> schemas.Attempt:
    """Judge another answer to a decision. If it was your mistake, this sets when it comes back."""
    agreed, due = table.header.rules, None
    tried = await practice.attempt(club, who, agreed, decision, answer)
    with club.database.read() as connection:
        is_own = decision.player in findings.own_seats(connection, table.header, who)
    if is_own and decision.grade != "fine":
        due = await club.write(lambda db: practice.schedule(db, who.library, tried, time.time()))
    language = translations(language_of(request))
    verdict = await asyncio.to_thread(views.explained, agreed, tried, language)
    return schemas.Attempt(verdict=verdict, due=due)
