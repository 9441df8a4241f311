"""Invitations, seat and spectator links, and chat."""

import io
from typing import Literal

import segno
from fastapi import APIRouter, Request
from starlette.responses import RedirectResponse, Response

from tavla.club import friends
from tavla.club.options import house_rules_of
from tavla.club.refusals import N_, NotFoundError
from tavla.club.requests import ChatLine, Join
from tavla.web.dependencies import TheClub, TheTable, Who
from tavla.web.pages import render
from tavla.web.schemas import MatchState
from tavla.web.views import links_of, state_response

router = APIRouter(tags=["Friends"])


@router.get("/join/{token}", include_in_schema=False)
async def join_page(request: Request, token: str, club: TheClub, who: Who) -> Response:
    """Only shows what the link is for: a messenger's preview must not take the seat."""
    table, kind = await friends.follow_link(club, token)
    if table.seats_of(who) and club.may_see(table.id, who):
        return RedirectResponse(f"/match/{table.id}", 303)
    if kind == "invitation" and None not in table.header.holders and not table.seats_of(who):
        raise friends.seat_taken()
    rules = table.header.rules
    house_rules = house_rules_of(rules).model_dump()
    terms = {"variant": rules.variant.name, "length": rules.length, "house_rules": house_rules}
    page = {"token": token, "kind": kind, "match": table.header, "terms": terms}
    return render(request, "friend/join.html", 200, **page)


@router.post("/api/join", response_model=MatchState)
async def join(request: Request, asked: Join, club: TheClub, who: Who) -> Response:
    """Accept an invitation, move a seat to this device, or become a spectator."""
    return state_response(request, await friends.join(club, who, asked))


@router.post("/api/matches/{match_id}/chat", status_code=204)
async def chat(line: ChatLine, table: TheTable, who: Who) -> None:
    """For the two players. Spectators can read along."""
    await friends.say(table, who, line.text)


@router.get("/api/matches/{match_id}/qr/{link}", include_in_schema=False)
async def qr_code(
    request: Request, link: Literal["invitation", "spectator", "seat"], table: TheTable, who: Who
) -> Response:
    seat = table.require_seats(who)[0]
    url = table.links and getattr(links_of(request, table, seat), link)
    if not url:
        raise NotFoundError("no_such_link", N_("This match has no such link."))
    image = io.BytesIO()
    segno.make_qr(url).save(image, kind="svg", light="#fff", border=2, omitsize=True)
    return Response(image.getvalue(), media_type="image/svg+xml")
