"""Whether the server is up, for the start page and for monitors."""

from fastapi import APIRouter, Request

from tavla.web.dependencies import TheClub
from tavla.web.schemas import Health

router = APIRouter(prefix="/api", tags=["Server"])


@router.head("/health", include_in_schema=False)
@router.get("/health")
async def health(request: Request, club: TheClub) -> Health:
    """Answers once the database is open. Matches between people need no engine."""
    with club.database.read() as connection:
        connection.execute("SELECT 1 FROM matches LIMIT 1")
    return Health(version=request.app.version, engine=club.engines.status)
