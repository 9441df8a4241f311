"""What the server answers. Pairs are indexed by seat: 0 is white, 1 is black.

Points are in the numbering of the side that moves: 1 to 24, 25 the bar, 26 waiting to enter, 0 off.
Events and steps are in `tavla.club.events`, and `DiceReport` is in `tavla.club.fair_dice`.
"""

from typing import Literal

from pydantic import BaseModel, Field

from tavla.club.events import Event, GameResult, Node, Step
from tavla.club.requests import HouseRules, Verb
from tavla.club.session import Phase

EngineStatus = Literal["warming", "ready", "failed"]


class Refusal(BaseModel):
    code: str = Field(description="Stable, for programs.")
    message: str = Field(description="A sentence in the visitor's language.")


class Error(BaseModel):
    error: Refusal


class Health(BaseModel):
    version: str
    engine: EngineStatus


class Play(BaseModel):
    play: str = Field(examples=["8/5 6/5"])
    steps: list[Step]


class Seat(BaseModel):
    name: str = Field(description="Empty if none was given.")
    computer: bool
    joined: bool
    connected: bool


class Cube(BaseModel):
    value: int
    owner: int | None


class Clock(BaseModel):
    """Seconds, as of the moment this state was made."""

    delay: int
    delay_left: float
    bank: tuple[float, float]
    running: int | None


class Chat(BaseModel):
    number: int
    seat: int
    text: str


class Links(BaseModel):
    invitation: str | None = Field(description="Until the friend has joined.")
    spectator: str
    seat: str = Field(description="Private: it moves your seat to the device that opens it.")
    reachable: bool = Field(description="False if the server listens on this machine only.")


class TableState(BaseModel):
    """The part of a match's state that is the same for everyone."""

    id: str
    revision: int = Field(description="Grows with every change. Ignore a state with a lower one.")
    number: int = Field(description="How many actions there are. Send it back as `after`.")
    opponent: str = Field(description="`computer`, `local`, `friend` or `imported`.")
    strength: str | None
    variant: str
    checkers: int
    length: int
    house_rules: HouseRules
    seats: tuple[Seat, Seat]
    phase: Phase
    turn: int | None = Field(description="The seat that must decide now, if just one must.")
    on_roll: int | None = Field(description="Differs from `turn` while an offer is open.")
    game: int = Field(description="Counted from 1. Between games, the one just ended.")
    score: tuple[int, int]
    crawford: bool
    cube: Cube | None
    offer: int | None = Field(description="Phase `cube`: the cube offered. `resign`: 1, 2 or 3.")
    board: tuple[list[int], list[int]] = Field(description="27 counts a seat; index 0 is off.")
    start: list[int] = Field(description="Either seat's 27 counts when a game begins.")
    pips: tuple[int, int]
    position_id: str | None = Field(description="With the side on roll as the mover.")
    dice: tuple[int, int] | None = Field(description="The roll to play, higher die first.")
    result: GameResult | None = Field(description="Of the game just ended, until the next starts.")
    winner: int | None = Field(description="Of the match.")
    typed_dice: bool
    replay: bool = Field(description="Whether it is one game again, with the dice swapped.")
    commitment: str | None = Field(description="SHA-256 of the secret behind the dice.")
    hints: bool
    engine: EngineStatus
    clock: Clock | None
    chat: list[Chat] = Field(description="The latest lines.")
    spectators: int
    rematch: str | None = Field(description="The match that follows, once a friend asks for it.")


class Viewpoint(BaseModel):
    """The part that depends on who asks."""

    you: list[int] = Field(description="The seats you hold: both at one device, none if watching.")
    allowed: list[Verb] = Field(description="What you may send now.")
    xgid: str | None
    graph: list[Node] | None = Field(
        description="When you are to play: every legal order of steps, from node 0."
    )
    loss: str | None = Field(
        description="Why your dice lose the turn or its bonus: `closed_out`, `cannot_enter`, "
        "`blocked`, `double_lost`, `bonus_lost` or `extra_roll_lost`."
    )
    certain: int | None = Field(description="What your certain loss is worth, once it is decided.")
    events: list[Event] = Field(
        description="The actions after `since`; by default, this game's. The last 5,000 at most."
    )
    links: Links | None = Field(description="For the players of a match between friends.")


class MatchState(Viewpoint, TableState):
    """A match as you see it. Pairs are indexed by seat: 0 is white, 1 is black."""


class MatchSummary(BaseModel):
    id: str
    opponent: str = Field(description="`computer`, `local`, `friend` or `imported`.")
    strength: str | None
    variant: str
    length: int
    names: tuple[str, str]
    score: tuple[int, int]
    finished: bool
    you: list[int]
    created: float = Field(description="Seconds since 1970.")
    updated: float


class MatchList(BaseModel):
    total: int
    matches: list[MatchSummary]


class Chances(BaseModel):
    """For the side on roll. Gammons include backgammons."""

    win: float
    win_gammon: float
    win_backgammon: float
    lose_gammon: float
    lose_backgammon: float


class RankedPlay(Play):
    result: str = Field(description="The Position ID after the play.")
    equity: float
    chances: Chances
    level: str


class CubeAdvice(BaseModel):
    """Equities for the side on roll, scaled so that a pass is 1."""

    no_double: float
    double_take: float
    double_pass: float
    double: bool
    take: bool
    beaver: bool
    too_good: bool
    take_point: float
    chances: Chances


class RankedDouble(BaseModel):
    die: int
    equity: float


class Hint(BaseModel):
    """One of the three is set, as the decision requires. Lists are best first."""

    plays: list[RankedPlay] | None = None
    cube: CubeAdvice | None = None
    doubles: list[RankedDouble] | None = None
    reasons: list[str] = Field(
        default=[], description="At a table: why, in the visitor's language."
    )


class TutorVerdict(BaseModel):
    verdict: Literal["fine", "error", "blunder"]
    loss: float = Field(description="The equity that the action gives up.")
    hint: Hint | None = Field(description="Unless it is fine: what is better, and why.")


class Evaluation(BaseModel):
    equity: float
    chances: Chances
