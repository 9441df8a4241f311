"""Match files into a library, and stored matches back out as files."""

import hashlib
import sqlite3
import time
from collections import Counter
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial
from typing import NamedTuple

from tavla import rules
from tavla.club.session import COMPUTER
from tavla.formats import Record
from tavla.formats.record import DEFAULT_PLAYERS
from tavla.rules import Action, Match
from tavla.store import matches
from tavla.store.database import Database, StorageError
from tavla.store.matches import Header

#: Live games write through the same thread, so a huge file goes in a part at a time.
_ACTIONS_A_WRITE = 1000
#: With fewer plays than this, two matches of the same players may well be alike.
_TELLING_PLAYS = 10


class Imported(NamedTuple):
    id: str
    duplicate: bool


def import_record(database: Database, library: str, record: Record) -> Imported:
    """Add the match to the library, unless it is there already. This blocks until it is saved."""
    match, mark, played = record.match, fingerprint(record), _played_at(record)
    with database.read() as connection:
        if known := matches.has_fingerprint(connection, library, mark):
            return Imported(known, duplicate=True)
    header = Header(
        "imported",
        match.rules,
        names=record.players,
        score=match.score,
        finished=match.winner is not None or not match.rules.length,
        fingerprint=mark,
        details={"tags": dict(record.tags)},
        created=played,
        updated=played,
    )
    actions = match.actions

    def save(start: int, connection: sqlite3.Connection) -> Imported:
        if not start:
            matches.insert(connection, header, ())
        matches.append(connection, header.id, start, actions[start : start + _ACTIONS_A_WRITE])
        # Only the last part puts the match in a library, so nobody sees half of it.
        if start + _ACTIONS_A_WRITE >= len(actions):
            if known := matches.has_fingerprint(connection, library, mark):
                matches.delete(connection, header.id)
                return Imported(known, duplicate=True)
            matches.add_member(connection, header.id, library)
        return Imported(header.id, duplicate=False)

    try:
        for start in range(0, len(actions) or 1, _ACTIONS_A_WRITE):
            imported = database.write(partial(save, start)).result()
    except StorageError:
        with suppress(StorageError):
            database.write(lambda connection: matches.delete(connection, header.id)).result()
        raise
    return imported


def fingerprint(record: Record) -> str:
    """The same for one match in any format, whichever player is written on the left.

    It is stored, so a change here makes every earlier import look new.
    """
    match = record.match
    story = [mark for action in match.actions if (mark := _mark(action))]
    facts = [
        match.rules.variant.name,
        match.rules.length,
        sorted(zip(map(str.casefold, record.players), match.score, strict=True)),
        story,
    ]
    if len(story) < _TELLING_PLAYS:
        dice = [action.dice for action in match.actions if isinstance(action, rules.Roll)]
        facts += [record.tags.get("date"), [game.score for game in match.games], dice]
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:32]


def _mark(action: Action) -> object:
    match action:
        case rules.Move():
            # Programs differ on the order of the steps and on the way that a checker took.
            change = Counter(end for _, end in action.steps)
            change.subtract(start for start, _ in action.steps)
            return sorted(item for item in change.items() if item[1])
        case rules.SetUp():
            return action.position.id, action.cube
        case rules.Double():
            return "double"
    return None


def _played_at(record: Record) -> float:
    """Noon of the file's date, which is that date in nearly every time zone; or else now."""
    with suppress(ValueError):
        day = datetime.strptime(record.tags.get("date", ""), "%Y-%m-%d")
        return min(max(day.replace(hour=12, tzinfo=UTC).timestamp(), 0), time.time())
    return time.time()


def record_of(header: Header, match: Match) -> Record:
    if header.opponent == "imported":
        return Record(match, header.names, header.details["tags"])
    computer = f"Tavla ({header.strength})"
    left, right = (
        computer if holder == COMPUTER else name or colour
        for holder, name, colour in zip(header.holders, header.names, DEFAULT_PLAYERS, strict=True)
    )
    date = datetime.fromtimestamp(header.created).date().isoformat()
    return Record(match, (left, right), {"site": "Tavla", "date": date})
