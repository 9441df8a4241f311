"""What a player does with a roll, and how it is written."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from tavla.rules.position import BAR, OFF, WAITING, Position

#: A checker's way from one place to another, in the mover's numbering.
Leg = tuple[int, int]

_PLACE_NAMES = {OFF: "off", BAR: "bar", WAITING: "in"}


def place_name(place: int) -> str:
    return _PLACE_NAMES.get(place, str(place))


def rear_first(leg: tuple[int, ...]) -> tuple[int, int]:
    """A sort key. Any legal play stays legal with its steps in this order."""
    return -(WAITING + 1 if leg[0] == BAR else leg[0]), -leg[1]


class Step(NamedTuple):
    """One checker moved by one die. `start` may be `BAR` or `WAITING`, and `end` may be `OFF`."""

    start: int
    end: int
    hit: bool = False

    def __str__(self) -> str:
        return f"{place_name(self.start)}/{place_name(self.end)}{'*' * self.hit}"


@dataclass(frozen=True, slots=True, repr=False)
class Play:
    """The steps of a whole roll, in a legal order, and the `result` with the other side on roll."""

    steps: tuple[Step, ...]
    result: Position

    @property
    def legs(self) -> tuple[Leg, ...]:
        """The steps as plain `(start, end)` pairs, as a `Move` action holds them."""
        return tuple([(start, end) for start, end, _ in self.steps])

    def __str__(self) -> str:
        return write_steps(self.steps)

    def __repr__(self) -> str:
        return f"<Play {self}>"


def write_steps(steps: Iterable[Step]) -> str:
    """The usual short notation: `24/18*/13`, `bar/22 8/5(2)`."""
    journeys: list[list[Step]] = []
    for step in sorted(steps, key=lambda step: (rear_first(step), not step.hit)):
        journey = next((each for each in journeys if each[-1].end == step.start), None)
        if journey is None:
            journeys.append([step])
        elif journey[-1].hit:
            journey.append(step)
        else:
            journey[-1] = Step(journey[-1].start, step.end, step.hit)

    alike: dict[tuple[int, ...], list[list[Step]]] = {}
    for journey in sorted(journeys, key=lambda each: rear_first((each[0].start, each[-1].end))):
        alike.setdefault((journey[0].start, *(step.end for step in journey)), []).append(journey)

    words = []
    for (start, *stops), group in alike.items():
        hits = {step.end for journey in group for step in journey if step.hit}
        path = "/".join(place_name(stop) + "*" * (stop in hits) for stop in stops)
        words.append(f"{place_name(start)}/{path}" + (f"({len(group)})" if group[1:] else ""))
    return " ".join(words)
