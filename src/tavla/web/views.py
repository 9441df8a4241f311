"""A table as one visitor sees it."""

import time
from dataclasses import dataclass, field
from weakref import WeakKeyDictionary

from starlette.requests import HTTPConnection
from starlette.responses import Response

from tavla.club.decided import certain_loss
from tavla.club.events import loss_in, offer_in, result_in
from tavla.club.options import house_rules_of
from tavla.club.session import COMPUTER
from tavla.club.table import Table
from tavla.club.visitor import Visitor
from tavla.formats import xgid
from tavla.rules import Match
from tavla.store.matches import Header
from tavla.web import schemas
from tavla.web.site import Site

_SECONDS_FRESH = 0.25  # A state holds the clock, so it cannot be kept until the next change.


@dataclass
class _Snapshot:
    """One change goes out as an answer and on every socket, so its JSON is made once."""

    revision: int
    made: float
    common: str
    viewpoints: dict[tuple[Visitor, int | None, str], str] = field(default_factory=dict)


_snapshots = WeakKeyDictionary[Table, _Snapshot]()


def state_response(
    request: HTTPConnection, table: Table, since: int | None = None, status: int = 200
) -> Response:
    return Response(state_json(request, table, since), status, media_type="application/json")


def state_json(request: HTTPConnection, table: Table, since: int | None = None) -> str:
    """A `schemas.MatchState`."""
    snapshot, now = _snapshots.get(table), time.monotonic()
    if not snapshot or snapshot.revision != table.revision or now > snapshot.made + _SECONDS_FRESH:
        common = _table_state(table, request.app.state.club.engines.status).model_dump_json()
        snapshot = _snapshots[table] = _Snapshot(table.revision, now, common)
    key = request.scope["visitor"], since, request.headers["host"]
    if key not in snapshot.viewpoints:
        snapshot.viewpoints[key] = _viewpoint(request, table, since).model_dump_json()
    return f"{snapshot.common[:-1]},{snapshot.viewpoints[key][1:]}"


def _table_state(table: Table, engine: schemas.EngineStatus) -> schemas.TableState:
    session, header, match = table.session, table.header, table.match
    variant, turn, board = header.rules.variant, session.turn, match.position_for(0)
    watching = [table.seats_of(someone) for someone in {each.visitor for each in table.watchers}]
    present = {seat for seats in watching for seat in seats}
    return schemas.TableState(
        id=header.id,
        revision=table.revision,
        number=match.action_count,
        opponent=header.opponent,
        strength=header.strength,
        variant=variant.name,
        checkers=variant.checkers,
        length=header.rules.length,
        house_rules=house_rules_of(header.rules),
        seats=(_seat(header, 0, present), _seat(header, 1, present)),
        phase=session.phase,
        turn=turn,
        on_roll=None if turn is None else match.turn,
        game=max(1, len(match.games)),
        score=match.score,
        crawford=match.crawford,
        cube=schemas.Cube(value=match.cube, owner=match.cube_owner) if match.rules.cube else None,
        offer=offer_in(match),
        board=(_with_off(board.mover, match), _with_off(board.opponent, match)),
        start=list(variant.start.mover),
        pips=board.pips,
        position_id=None if turn is None else match.position.id,
        dice=match.dice,
        result=result_in(match),
        winner=session.winner,
        typed_dice=session.typed_dice,
        replay=session.is_replay,
        commitment=session.commitment,
        hints=session.allows_hints,
        engine=engine,
        clock=_clock(table),
        chat=[schemas.Chat(**line._asdict()) for line in table.chat],
        spectators=watching.count([]),
        rematch=header.details.get("rematch"),
    )


def _viewpoint(request: HTTPConnection, table: Table, since: int | None) -> schemas.Viewpoint:
    visitor: Visitor = request.scope["visitor"]
    session, match, you = table.session, table.match, table.seats_of(visitor)
    task = session.phase if session.turn in you else None
    graph = table.graph() if task == "play" else None
    if since is None:
        since = match.games[-1].first_action if match.games else 0
    return schemas.Viewpoint(
        you=you,
        allowed=table.allowed(visitor),
        xgid=None if session.turn is None else xgid(match, bottom=you[0] if you else 0),
        graph=graph,
        loss=loss_in(match, can_move=bool(graph[0].steps)) if graph else None,
        certain=certain_loss(match) if task in ("roll", "play") else None,
        events=table.events_after(since),
        links=links_of(request, table, you[0]) if you and table.links else None,
    )


def summary(header: Header, visitor: Visitor) -> schemas.MatchSummary:
    return schemas.MatchSummary(
        id=header.id,
        opponent=header.opponent,
        strength=header.strength,
        variant=header.rules.variant.name,
        length=header.rules.length,
        names=header.names,
        score=header.score,
        finished=header.finished,
        you=visitor.seats(header.holders),
        created=header.created,
        updated=header.updated,
    )


def _seat(header: Header, seat: int, present: set[int]) -> schemas.Seat:
    computer = header.holders[seat] == COMPUTER
    return schemas.Seat(
        name=header.names[seat],
        computer=computer,
        joined=header.holders[seat] is not None,
        connected=computer or seat in present,
    )


def _with_off(side: tuple[int, ...], match: Match) -> list[int]:
    return [match.rules.variant.checkers - sum(side), *side[1:]]


def _clock(table: Table) -> schemas.Clock | None:
    if table.clock is None:
        return None
    now = table.clock.at(time.monotonic())
    return schemas.Clock(
        delay=now.delay, delay_left=now.delay_left, bank=now.bank, running=now.running
    )


def links_of(request: HTTPConnection, table: Table, seat: int) -> schemas.Links:
    site: Site = request.app.state.site
    door = f"{site.address_for_links(request)}/join/"
    return schemas.Links(
        invitation=door + table.links["invitation"] if None in table.header.holders else None,
        spectator=door + table.links["spectator"],
        seat=door + table.links[f"seat{seat}"],
        reachable=site.shared,
    )
