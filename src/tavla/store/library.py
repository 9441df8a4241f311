"""A library as a whole: who its keeper is in each match, and how well the keeper has played."""

import sqlite3
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tavla.store.reviews import TALLY_SUMS, Tally

RECENT_MATCHES = 100
CHART_POINTS = 60


class Keeper(NamedTuple):
    """Seats are held by a library, or between friends by one browser."""

    library: str
    browser: str


def own_rows(table: str) -> str:
    """FROM and WHERE for the rows of `table`, as `own`, that are about the keeper's seats.

    It takes a `Keeper`'s fields as named parameters.
    """
    return f"""
        FROM members CROSS JOIN matches ON matches.id = members.match_id
        CROSS JOIN {table} AS own ON own.match_id = members.match_id
        WHERE members.library = :library AND iif(
            opponent = 'imported',
            iif(player, name1, name0) IN (SELECT name FROM own_names WHERE library = :library),
            iif(player, holder1, holder0) IN (:library, :browser)
        )"""


def own_names(connection: sqlite3.Connection, library: str) -> list[str]:
    query = "SELECT name FROM own_names WHERE library = ?"
    return [row[0] for row in connection.execute(query, (library,))]


def set_own_names(connection: sqlite3.Connection, library: str, names: Iterable[str]) -> None:
    connection.execute("DELETE FROM own_names WHERE library = ?", (library,))
    rows = ((library, name) for name in names)
    connection.executemany("INSERT OR IGNORE INTO own_names VALUES (?, ?)", rows)


def commonest_names(connection: sqlite3.Connection, library: str, limit: int) -> list[str]:
    """Of the players in imported matches."""
    rows = connection.execute(
        "SELECT iif(seat, name1, name0) AS name"
        " FROM members CROSS JOIN matches ON id = match_id"
        " CROSS JOIN (SELECT 0 AS seat UNION SELECT 1)"
        " WHERE library = ? AND opponent = 'imported'"
        " GROUP BY name ORDER BY count(*) DESC, name LIMIT ?",
        (library, limit),
    )
    return [row[0] for row in rows]


_UNREVIEWED = (
    "FROM members CROSS JOIN matches ON id = match_id WHERE library = ?"
    " AND match_id NOT IN (SELECT match_id FROM reviews) AND (finished OR opponent = 'imported')"
)


def unreviewed(connection: sqlite3.Connection, library: str) -> list[str]:
    """The matches that are over and that nobody has asked a review of, oldest first."""
    query = f"SELECT id {_UNREVIEWED} ORDER BY updated"
    return [row[0] for row in connection.execute(query, (library,))]


def count_unreviewed(connection: sqlite3.Connection, library: str) -> int:
    return int(connection.execute(f"SELECT count(*) {_UNREVIEWED}", (library,)).fetchone()[0])


def mean_losses(
    connection: sqlite3.Connection, match_ids: Sequence[str]
) -> dict[tuple[str, int], float]:
    """The equity lost per decision, by match and player."""
    rows = connection.execute(
        "SELECT match_id, player, lost / decisions FROM match_losses"
        f" WHERE match_id IN ({', '.join('?' * len(match_ids))}) AND decisions > 0",
        match_ids,
    )
    return {(match_id, player): loss for match_id, player, loss in rows}


class Stretch(NamedTuple):
    """Matches that follow one another, and the time and id of the last."""

    until: float
    match_id: str
    matches: int
    decisions: int
    lost: float


def losses_over_time(connection: sqlite3.Connection, keeper: Keeper) -> list[Stretch]:
    """One match to a stretch, or as many as it takes to keep the chart readable."""
    rows = connection.execute(
        f"""SELECT max(created), id, count(*), sum(decisions), sum(lost) FROM (
            SELECT *, ntile({CHART_POINTS}) OVER (ORDER BY created) AS stretch FROM (
                SELECT id, created, sum(decisions) AS decisions, sum(lost) AS lost
                {own_rows("match_losses")} AND decisions > 0 GROUP BY members.match_id
            )
        ) GROUP BY stretch""",
        keeper._asdict(),
    )
    return [Stretch(*row) for row in rows]


def recent_tallies(connection: sqlite3.Connection, keeper: Keeper) -> dict[str, Tally]:
    """By kind of position, over the keeper's latest reviewed matches."""
    rows = connection.execute(
        f"""SELECT kind, {TALLY_SUMS} FROM (
            SELECT own.match_id, player {own_rows("match_losses")}
            ORDER BY created DESC LIMIT {RECENT_MATCHES}
        ) CROSS JOIN tallies USING (match_id, player) GROUP BY kind""",
        keeper._asdict(),
    )
    return {row[0]: Tally(*row[1:]) for row in rows}
