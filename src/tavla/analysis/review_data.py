"""What a review finds. These are plain values: reading a stored review needs no engine."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass
from typing import Any, NamedTuple

from tavla.analysis.choices import Moment
from tavla.analysis.position_kinds import Kind
from tavla.analysis.ratings import Grade, band, grade, performance_rating
from tavla.errors import TavlaError
from tavla.rules import Position, Stakes, Step

REVIEW_VERSION = 1


@dataclass(frozen=True)
class Option:
    """One thing the player could have done, valued for that player per unit of the cube."""

    #: A play in notation, a named double such as "44", or one of "no double", "double", "take",
    #: "pass" and "beaver".
    label: str
    equity: float
    level: str
    #: Win, win a gammon, win a backgammon, lose a gammon, lose a backgammon.
    chances: tuple[float, ...] = ()
    steps: tuple[Step, ...] = ()
    #: After a rollout, the standard error of the equity and the games behind it.
    error: float | None = None
    games: int = 0


class CubeEquities(NamedTuple):
    """The doubler's equities, scaled so that a pass is 1."""

    no_double: float
    double_take: float
    double_pass: float


@dataclass(frozen=True, kw_only=True)
class Decision(Moment):
    """A moment and its verdict."""

    kind: Kind
    #: Best first. A lost turn has one, with an empty label.
    options: tuple[Option, ...]
    #: The index of the option taken; None for an illegal play, or if nobody has chosen.
    chosen: int | None
    #: Whether it counts towards PR: it was neither forced, nor indifferent, nor obvious.
    counted: bool
    #: Player 0's chances afterwards, to win the game and (None for money) the match.
    win: float
    match_win: float | None = None
    #: What the roll was worth beyond the average roll; only a "play" of rolled dice has any.
    luck: float = 0.0
    cube: CubeEquities | None = None

    @property
    def loss(self) -> float:
        """The equity given up."""
        if self.chosen is None:
            return 0.0
        return max(self.options[0].equity - self.options[self.chosen].equity, 0.0)

    @property
    def grade(self) -> Grade:
        return grade(self.loss)

    @property
    def is_cube(self) -> bool:
        return self.type in ("double", "take")


@dataclass(frozen=True)
class Rating:
    """How well a set of decisions was made."""

    pr: float
    checker_pr: float
    cube_pr: float
    #: Empty if there was no decision.
    band: str
    equity_lost: float
    luck: float
    checker_decisions: int
    cube_decisions: int
    errors: int
    blunders: int


def rate(decisions: Iterable[Decision]) -> Rating:
    """The rating of any decisions: one player's match, one game, or one kind of position."""
    decisions = list(decisions)
    checkers = [each.loss for each in decisions if each.counted and not each.is_cube]
    cubes = [each.loss for each in decisions if each.counted and each.is_cube]
    pr = performance_rating(checkers + cubes)
    return Rating(
        pr=pr,
        checker_pr=performance_rating(checkers),
        cube_pr=performance_rating(cubes),
        band=band(pr) if checkers or cubes else "",
        equity_lost=sum(checkers + cubes, 0.0),
        luck=sum((each.luck for each in decisions), 0.0),
        checker_decisions=len(checkers),
        cube_decisions=len(cubes),
        errors=sum(each.grade == "error" for each in decisions),
        blunders=sum(each.grade == "blunder" for each in decisions),
    )


@dataclass(frozen=True)
class Review:
    """The decisions of a match, in order, judged at `level`."""

    level: str
    decisions: tuple[Decision, ...]

    def of(
        self, player: int, *, game: int | None = None, kind: Kind | None = None
    ) -> list[Decision]:
        """A player's decisions, perhaps only those of one game or one kind of position."""
        if player not in (0, 1):
            raise TavlaError(f"The players are 0 and 1, not {player!r}.")
        return [
            each
            for each in self.decisions
            if each.player == player and game in (None, each.game) and kind in (None, each.kind)
        ]

    def rating(self, player: int, *, game: int | None = None, kind: Kind | None = None) -> Rating:
        return rate(self.of(player, game=game, kind=kind))

    def mistakes(self, player: int, *, game: int | None = None) -> list[Decision]:
        """A player's errors and blunders, worst first."""
        wrong = [each for each in self.of(player, game=game) if each.grade != "fine"]
        return sorted(wrong, key=lambda each: -each.loss)


def encode_decision(decision: Decision) -> dict[str, Any]:
    """The decision as values that `json.dumps` takes."""
    return vars(decision) | {
        "position": decision.position.id,
        "stakes": asdict(decision.stakes),
        "options": [dict(vars(option)) for option in decision.options],
    }


def decode_decision(data: Mapping[str, Any]) -> Decision:
    away = data["stakes"]["away"]
    restored = {
        "position": Position.from_id(data["position"]),
        "stakes": Stakes(**data["stakes"] | {"away": away and tuple(away)}),
        "dice": data["dice"] and tuple(data["dice"]),
        "options": tuple(map(_decode_option, data["options"])),
        "cube": data["cube"] and CubeEquities(*data["cube"]),
    }
    return Decision(**{**data, **restored})


def _decode_option(data: Mapping[str, Any]) -> Option:
    steps = tuple(Step(*step) for step in data["steps"])
    return Option(**{**data, "chances": tuple(data["chances"]), "steps": steps})


def encode_review(review: Review) -> dict[str, Any]:
    """The review, with the version of this form, as values that `json.dumps` takes."""
    decisions = [encode_decision(decision) for decision in review.decisions]
    return {"version": REVIEW_VERSION, "level": review.level, "decisions": decisions}


def decode_review(data: Mapping[str, Any]) -> Review:
    if data.get("version") != REVIEW_VERSION:
        raise TavlaError("This review was stored by a newer Tavla.")
    return Review(data["level"], tuple(map(decode_decision, data["decisions"])))
