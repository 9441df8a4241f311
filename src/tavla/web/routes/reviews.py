"""The review of a match: asking for it, and reading it by match, game and decision."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Annotated

from fastapi import APIRouter, FastAPI, Path, Query, Request
from starlette.responses import Response

from tavla.club.review import findings
from tavla.club.review.requests import ReviewRequest
from tavla.club.review.reviewer import Reviewer
from tavla.store import reviews
from tavla.store.reviews import Tally
from tavla.web.dependencies import TheClub, Who
from tavla.web.i18n import language_of, translations
from tavla.web.pages import render
from tavla.web.review import schemas, views
from tavla.web.review.dependencies import OpenTable, TheDecision, TheReviewer

_LAST_GAME = 10**6


@asynccontextmanager
async def _reviewing(app: FastAPI) -> AsyncIterator[None]:
    app.state.reviewer = reviewer = Reviewer(app.state.club)
    async with reviewer.open():
        yield


router = APIRouter(tags=["Review"], lifespan=_reviewing)


@router.get("/review/{match_id}", include_in_schema=False)
async def review_page(request: Request, table: OpenTable) -> Response:
    return render(request, "review/match.html", match_id=table.id)


@router.get("/api/matches/{match_id}/review")
def get_review(
    table: OpenTable, club: TheClub, who: Who, reviewer: TheReviewer
) -> schemas.MatchReview:
    """The ratings so far. A match played here is reviewed after each game without being asked."""
    session = table.session  # This runs in a thread, while play goes on.
    if session.match.result:
        # A game's end is acknowledged before its review is queued; wait for that write.
        club.database.write(lambda _: None).result()
    with club.database.read() as connection:
        levels = reviews.levels(connection, table.id)
        tallies = reviews.tallies(connection, table.id)
        waiting = reviews.waiting_level(connection, table.id)
        match = views.entry(connection, session.header, who)

    def record(index: int) -> schemas.GameRecord:
        game = session.match.games[index]
        left, right = (findings.rating_of([tallies.get((index, s), Tally())]) for s in (0, 1))
        return schemas.GameRecord(
            score=game.score,
            crawford=game.crawford,
            winner=game.result.winner if game.result else None,
            points=game.result.points if game.result else 0,
            level=levels.get(index),
            ratings=(left, right) if index in levels else None,
        )

    left, right = (
        findings.rating_of(tally for (_, player), tally in tallies.items() if player == seat)
        for seat in (0, 1)
    )
    return schemas.MatchReview(
        match=match,
        waiting=waiting,
        progress=reviewer.progress(table.id),
        engine=club.engines.status,
        games=[record(index) for index in findings.ended_games(session)],
        ratings=(left, right),
    )


@router.post("/api/matches/{match_id}/review", status_code=202)
async def ask_for_review(
    asked: ReviewRequest, table: OpenTable, club: TheClub, who: Who, reviewer: TheReviewer
) -> schemas.MatchReview:
    """Review, before your other matches, every ended game that lacks a review this deep."""
    await reviewer.ask([table.id], who.library, asked.level)
    return await asyncio.to_thread(get_review, table, club, who, reviewer)


@router.delete("/api/matches/{match_id}/review", status_code=204)
async def stop_review(table: OpenTable, who: Who, reviewer: TheReviewer) -> None:
    """Stop a review that you asked for. The games that are done stay."""
    await reviewer.withdraw(who.library, table.id)


@router.get("/api/matches/{match_id}/review/games/{game}")
async def get_game_review(
    table: OpenTable, club: TheClub, who: Who, game: Annotated[int, Path(ge=1, le=_LAST_GAME)]
) -> list[schemas.Verdict]:
    """Every decision of one game, in order."""
    decisions = await asyncio.to_thread(findings.decisions_of, club.database, table.id, game - 1)
    findings.require_fair_play(club, who, decisions)
    agreed = table.header.rules
    return await asyncio.to_thread(lambda: [views.verdict(agreed, each) for each in decisions])


@router.get("/api/matches/{match_id}/review/worst")
async def worst_mistakes(
    table: OpenTable,
    club: TheClub,
    who: Who,
    game: Annotated[int | None, Query(ge=1, le=_LAST_GAME)] = None,
) -> list[schemas.Verdict]:
    """Your three worst mistakes in a game or the match; if you did not play, both players'."""
    with club.database.read() as connection:
        seats = findings.own_seats(connection, table.header, who) or [0, 1]
        worst = reviews.worst(connection, table.id, game and game - 1, seats)
    session = table.session
    decisions = await asyncio.to_thread(
        lambda: [findings.decision_at(club.database, session, m.action, m.type) for m in worst]
    )
    findings.require_fair_play(club, who, decisions)
    return [views.verdict(table.header.rules, each) for each in decisions]


@router.get("/api/matches/{match_id}/decisions/{action}/{type}")
def get_decision(request: Request, table: OpenTable, decision: TheDecision) -> schemas.Explained:
    """One reviewed decision, with reasons in your language."""
    return views.explained(table.header.rules, decision, translations(language_of(request)))
