"""Everything that can happen in a match. Players are 0 and 1."""

from dataclasses import dataclass

from tavla.rules.dice import Dice
from tavla.rules.play import Leg
from tavla.rules.position import Position


@dataclass(frozen=True, slots=True)
class OpeningRoll:
    """Player 0's die and player 1's. The higher starts; after a tie both roll again."""

    dice: Dice


@dataclass(frozen=True, slots=True)
class Roll:
    player: int
    dice: Dice


@dataclass(frozen=True, slots=True)
class Move:
    """A whole play as `(start, end)` steps of one die each, in order; none on a lost turn."""

    player: int
    steps: tuple[Leg, ...] = ()


@dataclass(frozen=True, slots=True)
class EarlyRoll:
    """`player` rolled when the opponent had made only `steps`. Needs `early_roll="stands"`."""

    player: int
    dice: Dice
    steps: tuple[Leg, ...] = ()


@dataclass(frozen=True, slots=True)
class NameDouble:
    """Acey-Deucey: the double chosen after a 1-2."""

    player: int
    die: int


@dataclass(frozen=True, slots=True)
class Double:
    player: int


@dataclass(frozen=True, slots=True)
class Take:
    player: int


@dataclass(frozen=True, slots=True)
class Pass:
    player: int


@dataclass(frozen=True, slots=True)
class Beaver:
    """Take and redouble at once. In answer to a beaver, this is a raccoon."""

    player: int


@dataclass(frozen=True, slots=True)
class Resign:
    """Offer a single game (1), a gammon (2) or a backgammon (3)."""

    player: int
    level: int = 1


@dataclass(frozen=True, slots=True)
class Accept:
    player: int


@dataclass(frozen=True, slots=True)
class Refuse:
    player: int


@dataclass(frozen=True, slots=True)
class TimeOut:
    """`player` ran out of time and loses the match."""

    player: int


# The four below are a scorekeeper's, not a player's: they let a record hold what real files hold.


@dataclass(frozen=True, slots=True)
class StartGame:
    """Begin a game, leaving any game under way unfinished.

    The score stays as it is, and the Crawford game is worked out, unless they are given.
    """

    score: tuple[int, int] | None = None
    crawford: bool | None = None


@dataclass(frozen=True, slots=True)
class SetUp:
    """Put `position` on the board with `player` to roll; None leaves that to an opening roll.

    The position is seen by `player`, or by player 0 if that is None.
    """

    player: int | None
    position: Position
    cube: int = 1
    cube_owner: int | None = None


@dataclass(frozen=True, slots=True)
class IllegalMove:
    """A play that broke the rules but stood: its `result`, and its steps as far as known."""

    player: int
    result: Position
    steps: tuple[Leg, ...] = ()


@dataclass(frozen=True, slots=True)
class Award:
    """Give `player` the game under way for `points`, or correct the game that just ended."""

    player: int
    points: int


Action = (
    OpeningRoll
    | Roll
    | Move
    | EarlyRoll
    | NameDouble
    | Double
    | Take
    | Pass
    | Beaver
    | Resign
    | Accept
    | Refuse
    | TimeOut
    | StartGame
    | SetUp
    | IllegalMove
    | Award
)
