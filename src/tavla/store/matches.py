"""Matches, their actions, and whose libraries they are in."""

import json
import secrets
import sqlite3
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from tavla.rules import Action, Match, Rules
from tavla.rules.encoding import decode_action, decode_rules, encode_action, encode_rules

_CHANGING = "name0, name1, score0, score1, finished, updated, holder0, holder1, details"
_COLUMNS = f"id, opponent, rules, variant, length, created, strength, fingerprint, {_CHANGING}"
_SEARCHED = (
    "printf('%s %s %s %s %s %s %s %s', name0, name1, variant, opponent, strength, "
    "json_extract(details, '$.tags.event'), json_extract(details, '$.tags.site'), "
    "json_extract(details, '$.tags.date'))"
)
_dumps = json.JSONEncoder(separators=(",", ":")).encode


@dataclass(frozen=True)
class Header:
    """Everything about a stored match but its actions."""

    opponent: str
    rules: Rules
    names: tuple[str, str] = ("", "")
    score: tuple[int, int] = (0, 0)
    finished: bool = False
    strength: str | None = None
    holders: tuple[str | None, str | None] = (None, None)
    fingerprint: str | None = None
    details: dict[str, Any] = field(default_factory=dict)
    id: str = field(default_factory=lambda: secrets.token_hex(8))
    created: float = field(default_factory=time.time)
    updated: float = field(default_factory=time.time)

    def with_details(self, **details: object) -> "Header":
        return replace(self, details=self.details | details)


def insert(connection: sqlite3.Connection, header: Header, libraries: Iterable[str]) -> None:
    query = f"INSERT INTO matches ({_COLUMNS}) VALUES ({_marks(_COLUMNS)})"
    connection.execute(query, _row(header))
    for library in libraries:
        add_member(connection, header.id, library)


def update(connection: sqlite3.Connection, header: Header, if_updated: float | None = None) -> bool:
    """False if the match is gone, or was last saved at another time than `if_updated`."""
    changed = connection.execute(
        f"UPDATE matches SET ({_CHANGING}) = ({_marks(_CHANGING)}) "
        "WHERE id = ? AND updated = coalesce(?, updated)",
        (*_changing(header), header.id, if_updated),
    )
    return changed.rowcount == 1


def append(
    connection: sqlite3.Connection, match_id: str, after: int, actions: Iterable[Action]
) -> None:
    """Raises `sqlite3.IntegrityError` if the match is gone or has more than `after` actions."""
    # One statement: `executemany` would queue behind every busy Python thread once for each row.
    connection.execute(
        "INSERT INTO actions SELECT ?, ? + key, value FROM json_each(?)",
        (match_id, after + 1, _dumps([encode_action(action) for action in actions])),
    )


def delete(connection: sqlite3.Connection, match_id: str) -> None:
    connection.execute("DELETE FROM matches WHERE id = ?", (match_id,))


def find(connection: sqlite3.Connection, match_id: str) -> Header | None:
    row = connection.execute("SELECT * FROM matches WHERE id = ?", (match_id,)).fetchone()
    return _header(row) if row else None


def last_updated(
    connection: sqlite3.Connection, match_id: str, library: str | None = None
) -> float | None:
    """None if there is no such match, or if it is not in the library given."""
    row = connection.execute(
        "SELECT updated FROM matches WHERE id = :id AND (:library IS NULL OR EXISTS "
        "(SELECT 1 FROM members WHERE library = :library AND match_id = :id))",
        {"id": match_id, "library": library},
    ).fetchone()
    return float(row[0]) if row else None


def last_with_fair_dice(connection: sqlite3.Connection) -> str | None:
    row = connection.execute(
        "SELECT id FROM matches WHERE finished AND json_extract(details, '$.secret') NOT NULL "
        "ORDER BY updated DESC LIMIT 1"
    ).fetchone()
    return str(row[0]) if row else None


def actions(connection: sqlite3.Connection, match_id: str) -> Sequence[Action]:
    query = "SELECT action FROM actions WHERE match_id = ? ORDER BY number"
    return [decode_action(json.loads(row[0])) for row in connection.execute(query, (match_id,))]


def count_actions(connection: sqlite3.Connection, match_id: str) -> int:
    query = "SELECT coalesce(max(number), 0) FROM actions WHERE match_id = ?"
    return int(connection.execute(query, (match_id,)).fetchone()[0])


def replay(connection: sqlite3.Connection, header: Header) -> Match:
    return Match(header.rules, actions(connection, header.id))


def add_member(connection: sqlite3.Connection, match_id: str, library: str) -> None:
    connection.execute("INSERT OR IGNORE INTO members VALUES (?, ?)", (library, match_id))


def remove_member(connection: sqlite3.Connection, match_id: str, library: str) -> None:
    query = "DELETE FROM members WHERE library = ? AND match_id = ?"
    connection.execute(query, (library, match_id))


def members(connection: sqlite3.Connection, match_id: str) -> set[str]:
    query = "SELECT library FROM members WHERE match_id = ?"
    return {row[0] for row in connection.execute(query, (match_id,))}


def has_fingerprint(connection: sqlite3.Connection, library: str, fingerprint: str) -> str | None:
    """The id of the match in this library that has the fingerprint, if one has."""
    row = connection.execute(
        "SELECT id FROM matches CROSS JOIN members ON match_id = id "
        "WHERE fingerprint = ? AND library = ?",
        (fingerprint, library),
    ).fetchone()
    return str(row[0]) if row else None


def search(
    connection: sqlite3.Connection,
    library: str,
    *,
    text: str = "",
    finished: bool | None = None,
    held_by: tuple[str, str] | None = None,
    limit: int = 50,
    offset: int = 0,
) -> tuple[int, list[Header]]:
    """How many of a library's matches fit, and one page of them, last played first."""
    source = "FROM members JOIN matches ON id = match_id WHERE library = ?"
    values: list[object] = [library]
    for word in text.casefold().split():
        source += f" AND instr(casefold({_SEARCHED}), ?)"
        values.append(word)
    if finished is not None:
        source += " AND finished = ?"
        values.append(finished)
    if held_by:
        source += " AND opponent != 'imported' AND (holder0 IN (?, ?) OR holder1 IN (?, ?))"
        values += held_by * 2
    total = connection.execute(f"SELECT count(*) {source}", values).fetchone()[0]
    page = connection.execute(
        f"SELECT matches.* {source} ORDER BY updated DESC, id LIMIT ? OFFSET ?",
        (*values, limit, offset),
    )
    return total, [_header(row) for row in page]


def _marks(columns: str) -> str:
    return ", ".join("?" * len(columns.split()))


def _row(header: Header) -> tuple[object, ...]:
    return (
        header.id,
        header.opponent,
        _dumps(encode_rules(header.rules)),
        header.rules.variant.name,
        header.rules.length,
        header.created,
        header.strength,
        header.fingerprint,
        *_changing(header),
    )


def _changing(header: Header) -> tuple[object, ...]:
    return (
        *header.names,
        *header.score,
        header.finished,
        header.updated,
        *header.holders,
        _dumps(header.details),
    )


def _header(row: sqlite3.Row) -> Header:
    return Header(
        id=row["id"],
        opponent=row["opponent"],
        rules=decode_rules(json.loads(row["rules"])),
        names=(row["name0"], row["name1"]),
        score=(row["score0"], row["score1"]),
        finished=bool(row["finished"]),
        strength=row["strength"],
        holders=(row["holder0"], row["holder1"]),
        fingerprint=row["fingerprint"],
        details=json.loads(row["details"]),
        created=row["created"],
        updated=row["updated"],
    )
