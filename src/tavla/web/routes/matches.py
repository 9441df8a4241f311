"""Starting, playing, listing and deleting matches."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from tavla.club.events import steps_of
from tavla.club.fair_dice import DiceReport
from tavla.club.requests import ActionRequest, NewMatch, PlayRequest, Rematch
from tavla.club.visitor import Visitor
from tavla.store import matches
from tavla.web.dependencies import TheClub, TheTable, Who
from tavla.web.schemas import MatchList, MatchState, Play
from tavla.web.views import state_response, summary

router = APIRouter(prefix="/api/matches", tags=["Matches"])


@router.post("", status_code=201, response_model=MatchState)
async def start_match(request: Request, options: NewMatch, club: TheClub, who: Who) -> Response:
    """With fair dice, play begins once each player has sent a `seed` action."""
    return state_response(request, await club.create(who, options), status=201)


@router.get("")
def list_matches(
    club: TheClub,
    who: Who,
    finished: bool | None = None,
    playable: Annotated[bool, Query(description="Only where you hold a seat.")] = False,
    search: Annotated[str, Query(max_length=200, description="In names and variants.")] = "",
    limit: Annotated[int, Query(ge=1, le=200)] = 50,
    offset: Annotated[int, Query(ge=0, le=10**9)] = 0,
) -> MatchList:
    """Your matches, last played first."""
    with club.database.read() as connection:
        total, page = matches.search(
            connection,
            who.library,
            text=search,
            finished=finished,
            held_by=(who.id, who.library) if playable else None,
            limit=limit,
            offset=offset,
        )
    return MatchList(total=total, matches=[summary(header, who) for header in page])


@router.get("/{match_id}", response_model=MatchState)
async def get_match(
    request: Request, table: TheTable, since: Annotated[int | None, Query(ge=0)] = None
) -> Response:
    """The WebSocket at `/api/matches/{match_id}/live` sends the same on every change."""
    return state_response(request, table, since)


@router.delete("/{match_id}", status_code=204)
async def delete_match(table: TheTable, club: TheClub, who: Who) -> None:
    """A match shared with others leaves your library and stays in theirs."""
    await club.delete(table, who)


@router.post("/{match_id}/actions", response_model=MatchState)
async def act(request: Request, match_id: str, action: ActionRequest) -> Response:
    """The action is on disk before the answer is sent. A repeat is refused as `stale`."""
    # The busiest route does without dependencies, whose solving would be a twentieth of its work.
    who: Visitor = request.scope["visitor"]
    table = await request.app.state.club.table(match_id, who)
    await table.act(who, action)
    return state_response(request, table, since=action.after)


@router.post("/{match_id}/check")
async def check_play(asked: PlayRequest, table: TheTable, who: Who) -> Play:
    """Read a play and check it against the rules, without making it."""
    play = table.check(who, asked)
    assert table.match.dice
    return Play(play=str(play), steps=list(steps_of(play, table.match.dice)))


@router.post("/{match_id}/rematch", status_code=201, response_model=MatchState)
async def rematch(
    request: Request, asked: Rematch, table: TheTable, club: TheClub, who: Who
) -> Response:
    """A new match on the same terms, or one game again on the same dice."""
    return state_response(request, await club.rematch(table, who, asked), status=201)


@router.get("/{match_id}/dice")
def dice(table: TheTable) -> DiceReport:
    """Every roll so far; once the match is over, also the secret that they came from."""
    return table.session.dice_report()
