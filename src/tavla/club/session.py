"""A stored match as a value: its record, its dice, and what each seat may do next."""

import sqlite3
from bisect import bisect
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from typing import Literal

from tavla import rules
from tavla.club.events import Event, event_of
from tavla.club.fair_dice import (
    DiceReport,
    Throw,
    commitment_to,
    count_rolls,
    fair_throw,
    find_fault,
)
from tavla.club.requests import Verb
from tavla.rules import Action, Dice, Match
from tavla.store import matches
from tavla.store.matches import Header

COMPUTER = "computer"
LONG_MATCH = 5000  # Actions; more than a match to 25 points has.

Phase = Literal["joining", "seeding", "opening", "roll", "play", "name", "cube", "resign", "over"]

_PHASES: dict[rules.Phase, Phase] = {
    "opening": "opening",
    "roll": "roll",
    "move": "play",
    "name": "name",
    "doubled": "cube",
    "beavered": "cube",
    "resigned": "resign",
    "over": "over",
}
_ANSWERS: dict[Phase, list[Verb]] = {
    "roll": ["roll"],
    "play": ["play"],
    "name": ["name_double"],
    "cube": ["take", "pass"],
    "resign": ["accept", "refuse"],
}
_Throw = rules.OpeningRoll | rules.Roll | rules.EarlyRoll
_OPENING = 2  # Throws are counted by who makes them: seat 0, seat 1, or both at the opening.


@dataclass(frozen=True)
class Session:
    """A header and the match that it heads. The header's `details` hold, where they apply:

    secret, seeds  the fair dice; without a secret the dice are typed
    set_up         how many actions only set up the first position
    replay         the throws of seat 0, seat 1 and the opening that one game is replayed on
    clock          its "delay", its "full_bank", and each seat's "bank" as of the last save
    hints          whether friends allow hints
    rematch        the id of the match that friends went on to
    """

    header: Header
    match: Match
    thrown: tuple[int, int, int] = (0, 0, 0)

    def after(self, actions: Iterable[Action]) -> tuple["Session", list[Event]]:
        """The session after the actions, and their events. Raises the rules' own errors."""
        session, events = self, []
        for action in actions:
            before, session = session, session._after_one(action)
            events.append(event_of(before.match, session.match))
        return session, events

    def _after_one(self, action: Action) -> "Session":
        match, thrown = self.match.apply(action), list(self.thrown)
        if isinstance(action, _Throw) and match.action_count > self.header.details.get("set_up", 0):
            thrown[getattr(action, "player", _OPENING)] += 1
        header = self.header
        if match.result or match.score != header.score:
            over = match.phase == "over" or (self.is_replay and match.result is not None)
            header = replace(header, score=match.score, finished=header.finished or over)
        return Session(header, match, (thrown[0], thrown[1], thrown[2]))

    @cached_property
    def phase(self) -> Phase:
        if self.header.finished or self.header.opponent == "imported":
            return "over"
        if None in self.header.holders:
            return "joining"
        return "seeding" if None in self.seeds else _PHASES[self.match.phase]

    @cached_property
    def turn(self) -> int | None:
        """The seat that must decide now, if just one must."""
        return self.match.decider if self.phase in _ANSWERS else None

    @property
    def is_replay(self) -> bool:
        return "replay" in self.header.details

    @property
    def is_computers_turn(self) -> bool:
        return self.turn is not None and self.header.holders[self.turn] == COMPUTER

    @property
    def winner(self) -> int | None:
        """Of the match; of a replay's one game; of a money session, whoever is ahead."""
        match = self.match
        if match.winner is not None or not self.header.finished:
            return match.winner
        if self.is_replay and match.result:
            return match.result.winner
        return None if match.score[0] == match.score[1] else int(match.score[1] > match.score[0])

    @property
    def allows_hints(self) -> bool:
        """Whether anyone may have hints or analysis of this match now."""
        header = self.header
        return header.opponent != "friend" or header.finished or header.details["hints"]

    def allowed(self, seats: Sequence[int]) -> list[Verb]:
        match, phase = self.match, self.phase
        if not seats or phase == "over":
            return []
        if phase == "joining" and "clock" in self.header.details:
            return []  # The host's seed waits, so that no clock starts while the host is away.
        if phase in ("joining", "seeding"):
            return ["seed"] if any(self.seeds[seat] is None for seat in seats) else []
        if phase == "opening":
            return ["roll", "end"] if match.result and not match.rules.length else ["roll"]
        verbs = list(_ANSWERS[phase]) if self.turn in seats else []
        if verbs and match.can_double:
            verbs.append("double")
        if verbs and match.can_beaver:
            verbs.append("beaver")
        if phase == "play" and match.rules.early_roll == "stands":
            verbs.append("early_roll")
        return verbs if phase == "resign" else [*verbs, "resign"]

    @property
    def seeds(self) -> list[str | None]:
        return list(self.header.details.get("seeds", ("", "")))

    @property
    def typed_dice(self) -> bool:
        return "secret" not in self.header.details

    @property
    def commitment(self) -> str | None:
        return None if self.typed_dice else commitment_to(self.header.details["secret"])

    def next_throw(self, seat: int | None) -> Dice:
        """The dice that `seat` is due, or with None the opening roll. Never show them early."""
        thrower = _OPENING if seat is None else seat
        replayed = self._replayed
        if self.thrown[thrower] < len(replayed[thrower]):
            first, second = replayed[thrower][self.thrown[thrower]]
            return first, second
        number = sum(max(0, n - len(old)) for n, old in zip(self.thrown, replayed, strict=True))
        return fair_throw(self.header.details["secret"], self._seed_pair, number, seat is None)

    def dice_report(self) -> DiceReport:
        throws, fair = [], 0
        replayed = [len(old) for old in self._replayed]
        set_up = self.header.details.get("set_up", 0)
        game_starts = [game.first_action for game in self.match.games]
        for index, action in enumerate(self.match.actions[set_up:], set_up):
            if isinstance(action, _Throw):
                seat = None if isinstance(action, rules.OpeningRoll) else action.player
                thrower = _OPENING if seat is None else seat
                replayed[thrower] -= 1
                number = None if self.typed_dice or replayed[thrower] >= 0 else fair
                fair += number is not None
                game = bisect(game_starts, index)
                throws.append(Throw(game=game, seat=seat, dice=action.dice, number=number))
        report = DiceReport(
            commitment=self.commitment,
            seeds=self._seed_pair,
            secret=self.header.details.get("secret") if self.header.finished else None,
            verified=None,
            throws=throws,
            counts=(count_rolls(throws, 0), count_rolls(throws, 1)),
        )
        if report.secret and fair:
            report.verified = find_fault(report) is None
        return report

    @property
    def _seed_pair(self) -> tuple[str, str]:
        return self.seeds[0] or "", self.seeds[1] or ""

    @property
    def _replayed(self) -> list[list[list[int]]]:
        return list(self.header.details.get("replay", ([], [], [])))


def restore(connection: sqlite3.Connection, header: Header) -> tuple[Session, list[Event]]:
    """Replay a stored match, with the events of its last `LONG_MATCH` actions.

    Those of 2,000 games would stop every table for a second at each full garbage collection.
    """
    actions = matches.actions(connection, header.id)
    start = Session(header, Match(header.rules))
    session = reduce(Session._after_one, actions[:-LONG_MATCH], start)
    session, events = session.after(actions[-LONG_MATCH:])
    return replace(session, header=header), events
