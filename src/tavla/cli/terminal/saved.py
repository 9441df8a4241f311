"""The saved matches that the terminal can go on with."""

from contextlib import closing
from pathlib import Path

from tavla.club.visitor import OWNER
from tavla.errors import TavlaError
from tavla.store import matches
from tavla.store.database import Database
from tavla.store.matches import Header

# A match with a friend needs the server, and an imported one is nobody's to play.
_PLAYABLE = ("computer", "local")
_ALL = -1


def unfinished(folder: Path) -> list[Header]:
    """Last played first."""
    with closing(Database(folder)) as database, database.read() as connection:
        _, found = matches.search(connection, OWNER.library, finished=False, limit=_ALL)
    return [header for header in found if header.opponent in _PLAYABLE]


def find(folder: Path, name: str | None) -> Header:
    """By its id, the start of it or its address in the browser; without a name, the last played."""
    start = (name or "").strip().rstrip("/").rpartition("/")[2].lower()
    found = [header for header in unfinished(folder) if header.id.startswith(start)]
    if not name and not found:
        raise TavlaError(f"There is no unfinished match in {folder}.")
    if name and len(found) != 1:
        raise TavlaError(
            f"{len(found) or 'No'} unfinished matches against the computer or at one device "
            f"go by {name!r}. See tavla play --list."
        )
    return found[0]
