"""The position editor: IDs to settings, settings to IDs, and diagrams."""

from fastapi import APIRouter, Request
from starlette.responses import Response

from tavla.club.review.positions import match_from_setting, match_from_text, setting_of
from tavla.club.review.requests import PositionText, Setting
from tavla.formats import gnubg_id, xgid
from tavla.rules import VARIANTS, Match, position_svg
from tavla.web.pages import render
from tavla.web.review.schemas import Described
from tavla.web.routes.positions import PositionId, VariantName

router = APIRouter(tags=["Positions"])


@router.get("/position", include_in_schema=False)
async def editor_page(request: Request) -> Response:
    starts = {
        name: {"start": game.start.mover, "cube": game.cube} for name, game in VARIANTS.items()
    }
    return render(request, "review/position.html", starts=starts)


@router.post("/api/position/read")
def read_position(given: PositionText) -> Described:
    return _described(match_from_text(given.id, given.variant))


@router.post("/api/position/write")
def write_position(setting: Setting) -> Described:
    """The IDs of a setting, or why it cannot arise."""
    return _described(match_from_setting(setting))


@router.get(
    "/api/position/diagram",
    response_class=Response,
    responses={200: {"content": {"image/svg+xml": {}}}},
)
def draw_position(id: PositionId, variant_name: VariantName = "backgammon") -> Response:
    """An SVG diagram with the side on roll at the bottom, and the XGID under it."""
    match = match_from_text(id, variant_name)
    picture = position_svg(
        match.position,
        match.dice,
        match.stakes,
        checkers=match.rules.variant.checkers,
        caption=xgid(match, bottom=match.turn),
    )
    saved_as = {"content-disposition": 'attachment; filename="position.svg"'}
    return Response(picture, media_type="image/svg+xml", headers=saved_as)


def _described(match: Match) -> Described:
    return Described(setting=setting_of(match), xgid=xgid(match), gnubg_id=gnubg_id(match))
