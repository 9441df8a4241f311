"""What a route can ask for by annotating a parameter."""

from collections.abc import Callable
from typing import Annotated

from fastapi import Depends
from starlette.requests import HTTPConnection

from tavla.club.club import Club
from tavla.club.table import Table
from tavla.club.visitor import Visitor
from tavla.web.i18n import language_of, translations

# These are coroutines only because FastAPI would send plain functions to a thread.


async def _club(request: HTTPConnection) -> Club:
    club: Club = request.app.state.club
    return club


async def _visitor(request: HTTPConnection) -> Visitor:
    visitor: Visitor = request.scope["visitor"]
    return visitor


async def _translate(request: HTTPConnection) -> Callable[[str], str]:
    return translations(language_of(request)).gettext


async def _table(match_id: str, request: HTTPConnection) -> Table:
    return await (await _club(request)).table(match_id, await _visitor(request))


TheClub = Annotated[Club, Depends(_club)]
Who = Annotated[Visitor, Depends(_visitor)]
Translate = Annotated[Callable[[str], str], Depends(_translate)]
TheTable = Annotated[Table, Depends(_table)]
"""The match named by `{match_id}` in the path; 404 unless the visitor may see it."""
