"""The start and match pages, their translations, and the owner's way in."""

import json

from fastapi import APIRouter, Request
from starlette.responses import RedirectResponse, Response

from tavla.club.refusals import N_, ForbiddenError
from tavla.rules import VARIANTS, variant
from tavla.web.dependencies import TheTable
from tavla.web.i18n import language_of, script_messages
from tavla.web.identity import Identities, cookie_header
from tavla.web.pages import render

router = APIRouter(include_in_schema=False)


@router.get("/")
async def start_page(request: Request) -> Response:
    starts = {name: list(variant(name).start.mover) for name in VARIANTS}
    return render(request, "index.html", starts=starts)


@router.get("/match/{match_id}")
async def match_page(request: Request, table: TheTable) -> Response:
    return render(request, "match.html", match_id=table.id)


@router.get("/catalogue.js")
async def catalogue(request: Request) -> Response:
    language = language_of(request)
    content = json.dumps({"lang": language, "messages": script_messages(language)})
    return Response(f"export default {content};", media_type="text/javascript")


@router.get("/owner/{secret}")
async def come_in_as_owner(request: Request, secret: str) -> Response:
    identities: Identities = request.app.state.identities
    if not identities.is_owner_secret(secret):
        raise ForbiddenError("not_owner", N_("This is not the owner's link of this server."))
    secure = request.app.state.site.is_secure(request)
    cookie = cookie_header(identities.owner_cookie, secret, secure)
    return RedirectResponse("/", 303, headers={"set-cookie": cookie})
