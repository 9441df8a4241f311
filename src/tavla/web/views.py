"""A table as one visitor sees it."""

import time

from starlette.requests import HTTPConnection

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


def match_state(
    request: HTTPConnection, table: Table, since: int | None = None
) -> schemas.MatchState:
    session, header, match = table.session, table.header, table.match
    visitor: Visitor = request.scope["visitor"]
    you, phase, variant = table.seats_of(visitor), session.phase, header.rules.variant
    deciding = session.turn in you
    graph = table.graph() if deciding and phase == "play" else None
    board = match.position_for(0)
    if since is None:
        since = match.games[-1].first_action if match.games else 0
    watching = {watcher.visitor for watcher in table.watchers}
    present = {seat for someone in watching for seat in table.seats_of(someone)}
    in_game = session.turn is not None
    return schemas.MatchState(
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
        you=you,
        phase=phase,
        turn=session.turn,
        on_roll=match.turn if in_game else None,
        allowed=table.allowed(visitor),
        game=max(1, len(match.games)),
        score=match.score,
        crawford=match.crawford,
        cube=schemas.Cube(value=match.cube, owner=match.cube_owner) if match.rules.cube else None,
        offer=offer_in(match),
        board=(_with_off(board.mover, match), _with_off(board.opponent, match)),
        start=list(variant.start.mover),
        pips=board.pips,
        position_id=match.position.id if in_game else None,
        xgid=xgid(match, bottom=you[0] if you else 0) if in_game else None,
        dice=match.dice,
        graph=graph,
        loss=loss_in(match, can_move=bool(graph[0].steps)) if graph else None,
        certain=certain_loss(match) if deciding and phase in ("roll", "play") else None,
        result=result_in(match),
        winner=session.winner,
        events=table.events[since:],
        typed_dice=session.typed_dice,
        commitment=session.commitment,
        hints=session.allows_hints,
        engine=request.app.state.club.engines.status,
        clock=_clock(table),
        chat=[schemas.Chat(**line._asdict()) for line in table.chat],
        spectators=sum(not table.seats_of(someone) for someone in watching),
        links=links_of(request, table, you[0]) if you and table.links else None,
        rematch=header.details.get("rematch"),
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
