"""Deeper analysis and rollouts, of a reviewed decision or of any position."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import APIRouter, FastAPI

from tavla.analysis import Decision
from tavla.club.review.positions import match_from_text, open_question
from tavla.club.review.requests import Depth, PositionStudy
from tavla.club.review.studies import Studies, Study
from tavla.web.dependencies import TheClub, Who
from tavla.web.review import schemas, views
from tavla.web.review.dependencies import OpenTable, TheDecision, TheReviewer, TheStudies


@asynccontextmanager
async def _studying(app: FastAPI) -> AsyncIterator[None]:
    app.state.studies = studies = Studies(app.state.club)
    async with studies.open():
        yield


router = APIRouter(prefix="/api", tags=["Review"], lifespan=_studying)


@router.post("/studies", status_code=202)
async def study_position(
    asked: PositionStudy, club: TheClub, who: Who, studies: TheStudies
) -> schemas.Study:
    """Analyse or roll out the plays of an ID's dice, or without dice its cube decision.

    This cancels your previous study.
    """
    match = match_from_text(asked.id, asked.variant)
    study = Study(match.rules, open_question(match))
    studies.start(who, study, asked)
    return await get_study(study.id, club, who, studies)


@router.post("/matches/{match_id}/decisions/{action}/{type}/studies", status_code=202)
async def study_decision(
    asked: Depth,
    table: OpenTable,
    decision: TheDecision,
    club: TheClub,
    who: Who,
    studies: TheStudies,
    reviewer: TheReviewer,
) -> schemas.Study:
    """If it runs to its end and looked deeper, its verdict replaces the one in the review."""

    async def keep(found: Decision) -> None:
        await reviewer.keep(table.header, found.game, [found])

    study = Study(table.header.rules, decision)
    studies.start(who, study, asked, keep)
    return await get_study(study.id, club, who, studies)


@router.get("/studies/{study_id}")
async def get_study(study_id: str, club: TheClub, who: Who, studies: TheStudies) -> schemas.Study:
    """This waits a moment for the study to end, so it can be asked again at once."""
    study = await studies.find(who, study_id)
    return schemas.Study(
        id=study.id,
        status=study.status,
        progress=study.progress,
        engine=club.engines.status,
        verdict=views.verdict(study.rules, study.decision) if study.decision else None,
    )


@router.delete("/studies/{study_id}", status_code=204)
async def cancel_study(study_id: str, who: Who, studies: TheStudies) -> None:
    studies.cancel(who, study_id)
