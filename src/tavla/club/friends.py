"""Coming to a friend's table by a link, and talking at it."""

import sqlite3
from dataclasses import replace

from tavla.club.club import Club
from tavla.club.refusals import N_, ConflictError, NotFoundError
from tavla.club.requests import Join
from tavla.club.table import CHAT_LINES_KEPT, Table
from tavla.club.visitor import Visitor
from tavla.store import friends, matches
from tavla.store.matches import Header


async def follow_link(club: Club, token: str) -> tuple[Table, str]:
    """The table that a link leads to, and the kind of link. Changes nothing."""
    with club.database.read() as connection:
        found = friends.follow_link(connection, token)
    if found is None:
        message = N_("This link leads nowhere. It may be cut short, or its match was deleted.")
        raise NotFoundError("no_such_link", message)
    return await club.table_for_anyone(found[0]), found[1]


async def join(club: Club, visitor: Visitor, request: Join) -> Table:
    """Take the free seat, move a seat to this visitor, or watch, as the link allows."""
    table, kind = await follow_link(club, request.token)

    def admit(connection: sqlite3.Connection) -> None:
        matches.add_member(connection, table.id, visitor.library)

    async with table.lock:
        header, seats = table.header, table.seats_of(visitor)
        if kind == "invitation" and not seats:
            header = _seated(header, visitor, request)
        elif kind.startswith("seat"):
            seat = int(kind[-1])
            if 1 - seat in seats:
                raise ConflictError("other_seat", N_("You already hold the other seat."))
            header = replace(header, holders=_with(header.holders, seat, visitor.id))
        await table.commit(header=header, also=admit)
    return table


async def say(table: Table, visitor: Visitor, text: str) -> None:
    async with table.lock:
        seat = table.require_seats(visitor)[0]
        if table.header.opponent != "friend":
            raise ConflictError("no_chat", N_("Chat is for matches between friends."))
        line = friends.Line(table.chat[-1].number + 1 if table.chat else 1, seat, text)
        await table.commit(also=lambda connection: friends.add_line(connection, table.id, line))
        table.chat = [*table.chat, line][-CHAT_LINES_KEPT:]


def seat_taken() -> ConflictError:
    return ConflictError("seat_taken", N_("Someone else has already accepted this invitation."))


def _seated(header: Header, visitor: Visitor, request: Join) -> Header:
    if None not in header.holders:
        raise seat_taken()
    seat = header.holders.index(None)
    names = (header.names[0], request.name) if seat else (request.name, header.names[1])
    header = replace(header, names=names, holders=_with(header.holders, seat, visitor.id))
    return header.with_details(hints=header.details["hints"] and request.hints)


def _with(
    holders: tuple[str | None, str | None], seat: int, holder: str
) -> tuple[str | None, str | None]:
    return (holders[0], holder) if seat else (holder, holders[1])
