"""From the options of a new match, or an earlier match, to a header and its first actions."""

import secrets
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import Any, TypeVar, get_args

from tavla import rules
from tavla.club.refusals import N_, ConflictError, RefusedError
from tavla.club.requests import MAX_LENGTH, HouseRules, NewMatch, Strength
from tavla.club.session import COMPUTER, Session
from tavla.club.visitor import Visitor
from tavla.formats import parse_id
from tavla.rules import Action, Rules
from tavla.store.matches import Header

STRENGTHS: tuple[str, ...] = get_args(Strength)

T = TypeVar("T")
Start = tuple[Header, list[Action]]


@cache
def house_rules_of(agreed: Rules) -> HouseRules:
    return HouseRules(**{name: getattr(agreed, name) for name in HouseRules.model_fields})


def default_house_rules() -> dict[str, dict[str, Any]]:
    return {name: house_rules_of(Rules(name)).model_dump() for name in rules.VARIANTS}


def new_match(options: NewMatch, host: Visitor) -> Start:
    _check(options)
    seat = int(options.colour == "black")
    agreed, actions = _rules_and_set_up(options, seat)
    holders = {
        "computer": (host.library, COMPUTER),
        "local": (host.library, host.library),
        "friend": (host.id, None),
    }[options.opponent]
    other_name = options.opponent_name if options.opponent == "local" else ""
    header = Header(
        options.opponent,
        agreed,
        names=_by_seat(seat, options.name, other_name),
        strength=options.strength if options.opponent == "computer" else None,
        holders=_by_seat(seat, *holders),
        details={"set_up": len(actions)},
    )
    if options.opponent == "friend":
        header = header.with_details(hints=options.hints)
    if options.clock:
        header = _with_clock(header, options.clock.delay, options.clock.bank)
    return (header if options.dice == "typed" else _with_fair_dice(header)), actions


def rematch(session: Session) -> Start:
    header = _successor(session.header)
    return (header if session.typed_dice else _with_fair_dice(header)), []


def replay(session: Session, game_number: int) -> Start:
    """One game again, on its own dice and at its own score, with the players in changed seats."""
    games = session.match.games
    if game_number > len(games) or not games[game_number - 1].result:
        raise ConflictError("game_not_over", N_("Only a finished game can be replayed."))
    game = games[game_number - 1]
    end = games[game_number].first_action if games[game_number:] else None
    record = session.match.actions[game.first_action : end]
    actions: list[Action] = [rules.StartGame(game.score, game.crawford)]
    actions += [action for action in record if isinstance(action, rules.SetUp)]
    header = _successor(session.header)
    header = replace(header, names=header.names[::-1], holders=header.holders[::-1])
    header = header.with_details(set_up=len(actions), replay=_throws_in(record))
    return _with_fair_dice(header), actions


def _check(options: NewMatch) -> None:
    if options.house_rules.early_roll == "stands" and options.opponent != "local":
        message = N_("An early roll can stand only between two players at one device.")
    elif options.clock and options.opponent != "friend":
        message = N_("Clocks are for matches between friends.")
    elif options.dice == "typed" and options.opponent == "friend":
        message = N_("Between friends the server rolls the dice.")
    else:
        return
    raise RefusedError("bad_options", message)


def _rules_and_set_up(options: NewMatch, seat: int) -> tuple[Rules, list[Action]]:
    house = options.house_rules.model_dump(exclude_none=True)
    if not options.position:
        return Rules(options.variant, options.length, **house), []

    given = parse_id(options.position, options.variant).match
    length = options.length
    if ":" in options.position:  # More than a Position ID: it says what is played for.
        length = given.rules.length
        house = {rule: getattr(given.rules, rule) for rule in ("cube", "jacoby", "beavers")} | house
    if length > MAX_LENGTH:
        message = N_("A new match is at most %(limit)s points long.")
        raise RefusedError("bad_options", message, limit=MAX_LENGTH)
    agreed = Rules(given.rules.variant, length, **house)
    flip = given.turn ^ seat
    owner = None if given.cube_owner is None else given.cube_owner ^ flip
    actions: list[Action] = [
        rules.StartGame(_by_seat(flip, *given.score), given.crawford),
        rules.SetUp(seat, given.position, *((given.cube, owner) if agreed.cube else ())),
    ]
    if given.dice:
        actions.append(rules.Roll(seat, given.dice))
    elif given.phase == "doubled":
        actions.append(rules.Double(seat))
    return agreed, actions


def _successor(old: Header) -> Header:
    header = Header(old.opponent, old.rules, old.names, strength=old.strength, holders=old.holders)
    if "hints" in old.details:
        header = header.with_details(hints=old.details["hints"])
    clock = old.details.get("clock")
    return _with_clock(header, clock["delay"], clock["full_bank"]) if clock else header


def _with_clock(header: Header, delay: int, bank: int) -> Header:
    return header.with_details(clock={"delay": delay, "full_bank": bank, "bank": [bank, bank]})


def _with_fair_dice(header: Header) -> Header:
    """A seed of None is still to come. The computer gives none, and one device gives one."""
    seeds = ["" if holder == COMPUTER else None for holder in header.holders]
    if header.opponent == "local":
        seeds[1] = ""
    return header.with_details(secret=secrets.token_hex(32), seeds=seeds)


def _throws_in(actions: Sequence[Action]) -> list[list[rules.Dice]]:
    throws: list[list[rules.Dice]] = [[], [], []]
    for action in actions:
        if isinstance(action, rules.Roll | rules.EarlyRoll):
            throws[action.player].append(action.dice)
        elif isinstance(action, rules.OpeningRoll) and action.dice[0] != action.dice[1]:
            throws[2].append(action.dice)
    return throws


def _by_seat(seat: int, mine: T, theirs: T) -> tuple[T, T]:
    return (theirs, mine) if seat else (mine, theirs)
