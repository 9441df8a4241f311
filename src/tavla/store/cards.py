"""When each of a player's mistakes is due to be practised."""

import sqlite3
from typing import NamedTuple

from tavla.store.library import Keeper, own_rows
from tavla.store.reviews import Mistake

#: Counting stops here: telling a quarter of a million mistakes apart takes a second.
MOST_NEW = 999

_PROBLEMS = f"""
    FROM (SELECT own.*, created {own_rows("mistakes")}) AS found
    LEFT JOIN cards ON cards.library = :library AND cards.problem = found.problem"""


class Deck(NamedTuple):
    """How many problems were never tried, are due again, and are not due yet."""

    new: int
    due: int
    later: int
    next_due: float | None


def deck(connection: sqlite3.Connection, keeper: Keeper, now: float) -> Deck:
    row = connection.execute(
        f"""SELECT
            (SELECT count(*) FROM (
                SELECT DISTINCT found.problem {_PROBLEMS} WHERE due IS NULL LIMIT {MOST_NEW}
            )),
            count(*) FILTER (WHERE due <= :now),
            count(*) FILTER (WHERE due > :now), min(due) FILTER (WHERE due > :now)
        FROM (SELECT DISTINCT found.problem, due {_PROBLEMS} WHERE due IS NOT NULL)""",
        keeper._asdict() | {"now": now},
    ).fetchone()
    return Deck(*row)


def next_up(connection: sqlite3.Connection, keeper: Keeper, now: float) -> Mistake | None:
    """What has been due for longest; after that, the worst new mistake of the latest match."""
    row = connection.execute(
        f"SELECT found.* {_PROBLEMS} WHERE due IS NULL OR due <= :now"
        " ORDER BY due NULLS LAST, created DESC, loss DESC LIMIT 1",
        keeper._asdict() | {"now": now},
    ).fetchone()
    return Mistake(*row[:-1]) if row else None


def find(connection: sqlite3.Connection, library: str, problem: str) -> str | None:
    query = "SELECT card FROM cards WHERE library = ? AND problem = ?"
    row = connection.execute(query, (library, problem)).fetchone()
    return str(row[0]) if row else None


def save(connection: sqlite3.Connection, library: str, problem: str, due: float, card: str) -> None:
    query = "INSERT OR REPLACE INTO cards VALUES (?, ?, ?, ?)"
    connection.execute(query, (library, problem, due, card))
