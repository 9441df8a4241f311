"""A visitor's library: files in and out, the list of matches, and progress over time."""

import asyncio
import re
import unicodedata
from typing import Annotated, Literal

from fastapi import APIRouter, Query, Request
from starlette.responses import Response

from tavla.club.review import files, findings
from tavla.club.review.requests import OwnNames
from tavla.club.work import Lane
from tavla.formats import MAX_FILE_BYTES, Record, read_match, write_match
from tavla.store import library, matches, reviews
from tavla.web.dependencies import TheClub, Who
from tavla.web.pages import render
from tavla.web.review import schemas, views
from tavla.web.review.dependencies import OpenTable, TheKeeper, TheReviewer

UPLOADS = {"/api/library": MAX_FILE_BYTES}
_NAMES_OFFERED = 12
_FILE = {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}

router = APIRouter(tags=["Library"])


@router.get("/library", include_in_schema=False)
async def library_page(request: Request) -> Response:
    return render(request, "review/library.html")


@router.get("/api/library")
def list_library(
    club: TheClub,
    who: Who,
    search: Annotated[str, Query(max_length=200, description="In names, variants, events.")] = "",
    limit: Annotated[int, Query(ge=1, le=200)] = 30,
    offset: Annotated[int, Query(ge=0, le=10**9)] = 0,
) -> schemas.Shelf:
    """Your matches with both players' PR, last played first."""
    with club.database.read() as connection:
        total, page = matches.search(
            connection, who.library, text=search, limit=limit, offset=offset
        )
        losses = library.mean_losses(connection, [header.id for header in page])
        entries = [views.entry(connection, header, who) for header in page]
    prs = {whose: findings.pr_of(loss, 1) for whose, loss in losses.items()}
    rated = [
        schemas.RatedEntry(**vars(each), pr=(prs.get((each.id, 0)), prs.get((each.id, 1))))
        for each in entries
    ]
    return schemas.Shelf(total=total, matches=rated)


@router.post("/api/library", openapi_extra={"requestBody": {"required": True, "content": _FILE}})
async def import_file(request: Request, club: TheClub, who: Who) -> schemas.Imported:
    """The body is one match file of any format. It is added unless you have it already."""
    data = await request.body()

    def take_in() -> files.Imported:
        return files.import_record(club.database, who.library, read_match(data))

    imported = await asyncio.wrap_future(club.work.submit(Lane.BACKGROUND, who.library, take_in))
    return schemas.Imported(**imported._asdict())


@router.get(
    "/api/matches/{match_id}/file",
    response_class=Response,
    responses={200: {"content": _FILE}},
)
async def export_file(
    table: OpenTable, club: TheClub, who: Who, format: Literal["mat", "sgf", "json"] = "mat"
) -> Response:
    """Refused if the format cannot hold the match. `json` holds every one."""
    record = files.record_of(table.header, table.match)
    writing = club.work.submit(Lane.BACKGROUND, who.library, lambda: write_match(record, format))
    saved_as = {"content-disposition": f'attachment; filename="{_file_stem(record)}.{format}"'}
    text = await asyncio.wrap_future(writing)
    return Response(text, media_type="application/octet-stream", headers=saved_as)


def _file_stem(record: Record) -> str:
    """Plain letters and digits only, whatever the names hold."""
    words = unicodedata.normalize("NFKD", " ".join([*record.players, record.tags.get("date", "")]))
    plain = words.replace("ı", "i").encode("ascii", "ignore").decode()
    return "-".join(re.findall(r"[A-Za-z0-9]+", plain))[:80] or "match"


@router.get("/api/library/progress")
def progress(club: TheClub, keeper: TheKeeper) -> schemas.Progress:
    with club.database.read() as connection:
        losses = library.own_losses(connection, keeper)
        by_kind = library.recent_tallies(connection, losses)
    return schemas.Progress(
        over_time=[
            schemas.Stretch(
                until=each.until,
                match=each.match_id,
                matches=each.matches,
                decisions=each.decisions,
                pr=findings.pr_of(each.lost, each.decisions),
            )
            for each in library.stretches(losses)
        ],
        recent=findings.rating_of(by_kind.values()),
        by_kind={kind: findings.rating_of([tally]) for kind, tally in by_kind.items()},
    )


@router.get("/api/library/names")
def get_names(club: TheClub, who: Who) -> schemas.Names:
    with club.database.read() as connection:
        return schemas.Names(
            names=library.own_names(connection, who.library),
            commonest=library.commonest_names(connection, who.library, _NAMES_OFFERED),
        )


@router.put("/api/library/names", status_code=204)
async def set_names(given: OwnNames, club: TheClub, who: Who) -> None:
    """Imported matches count towards your progress and practice under these names."""
    await club.write(lambda connection: library.set_own_names(connection, who.library, given.names))


@router.get("/api/library/queue")
def get_queue(club: TheClub, who: Who) -> schemas.Queue:
    """How many of your matches wait for their review, and how many were never asked one."""
    with club.database.read() as connection:
        return schemas.Queue(
            waiting=reviews.queues(connection).get(who.library, 0),
            unreviewed=library.count_unreviewed(connection, who.library),
        )


@router.post("/api/library/queue", status_code=204)
async def review_all(club: TheClub, who: Who, reviewer: TheReviewer) -> None:
    """Ask for a review of every match that is over and has none."""

    def find() -> list[str]:
        with club.database.read() as connection:
            return library.unreviewed(connection, who.library)

    await reviewer.ask(await asyncio.to_thread(find), who.library)


@router.delete("/api/library/queue", status_code=204)
async def stop_all(who: Who, reviewer: TheReviewer) -> None:
    await reviewer.withdraw(who.library)
