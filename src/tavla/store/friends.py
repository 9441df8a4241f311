"""What a match between friends has besides: its secret links and its chat."""

import secrets
import sqlite3
from typing import NamedTuple

LINK_KINDS = ("invitation", "spectator", "seat0", "seat1")


class Line(NamedTuple):
    number: int
    seat: int
    text: str


def add_links(connection: sqlite3.Connection, match_id: str) -> None:
    rows = [(secrets.token_urlsafe(16), match_id, kind) for kind in LINK_KINDS]
    connection.executemany("INSERT INTO links VALUES (?, ?, ?)", rows)


def links(connection: sqlite3.Connection, match_id: str) -> dict[str, str]:
    """The token of each kind of link."""
    query = "SELECT kind, token FROM links WHERE match_id = ?"
    return {row["kind"]: row["token"] for row in connection.execute(query, (match_id,))}


def follow_link(connection: sqlite3.Connection, token: str) -> tuple[str, str] | None:
    """The match that a token leads to, and the kind of its link."""
    query = "SELECT match_id, kind FROM links WHERE token = ?"
    row = connection.execute(query, (token,)).fetchone()
    return (row["match_id"], row["kind"]) if row else None


def add_line(connection: sqlite3.Connection, match_id: str, line: Line) -> None:
    query = "INSERT INTO chat VALUES (?, ?, ?, ?)"
    connection.execute(query, (match_id, line.number, line.seat, line.text))


def last_lines(connection: sqlite3.Connection, match_id: str, limit: int) -> list[Line]:
    query = "SELECT number, seat, text FROM chat WHERE match_id = ? ORDER BY number DESC LIMIT ?"
    return [Line(*row) for row in connection.execute(query, (match_id, limit))][::-1]
