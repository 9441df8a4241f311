"""What these routes can ask for by annotating a parameter."""

import asyncio
from typing import Annotated

from fastapi import Depends, Path, Request

from tavla.analysis import Decision
from tavla.analysis.choices import DecisionType
from tavla.club.review import findings
from tavla.club.review.reviewer import Reviewer
from tavla.club.review.studies import Studies
from tavla.club.table import Table
from tavla.store.library import Keeper
from tavla.web.dependencies import TheClub, TheTable, Who


async def _reviewer(request: Request) -> Reviewer:
    reviewer: Reviewer = request.app.state.reviewer
    return reviewer


async def _studies(request: Request) -> Studies:
    studies: Studies = request.app.state.studies
    return studies


async def _keeper(who: Who) -> Keeper:
    return Keeper(who.library, who.id)


async def _open_table(table: TheTable) -> Table:
    table.require_hints()
    return table


TheReviewer = Annotated[Reviewer, Depends(_reviewer)]
TheStudies = Annotated[Studies, Depends(_studies)]
TheKeeper = Annotated[Keeper, Depends(_keeper)]
OpenTable = Annotated[Table, Depends(_open_table)]
"""The match in the path; 403 while friends who allow no hints are still playing it."""


async def _decision(
    table: OpenTable,
    club: TheClub,
    who: Who,
    action: Annotated[int, Path(ge=0, le=10**9)],
    type: DecisionType,
) -> Decision:
    found = await asyncio.to_thread(
        findings.decision_at, club.database, table.session, action, type
    )
    findings.require_fair_play(club, who, [found])
    return found


TheDecision = Annotated[Decision, Depends(_decision)]
