"""What the server answers. Pairs are indexed by seat: 0 is white, 1 is black.

Points are in the numbering of the side that moves: 1 to 24, 25 the bar, 26 waiting to enter, 0 off.
"""

from typing import Literal

from pydantic import BaseModel, Field

from tavla.club.requests import HouseRules, Opponent, Strength, Verb

EngineStatus = Literal["warming", "ready", "failed"]
Phase = Literal["joining", "seeding", "opening", "roll", "play", "name", "cube", "resign", "over"]


class Refusal(BaseModel):
    code: str = Field(description="Stable, for programs.")
    message: str = Field(description="A sentence in the visitor's language.")


class Error(BaseModel):
    error: Refusal


class Health(BaseModel):
    version: str
    engine: EngineStatus


class Step(BaseModel):
    start: int
    end: int
    die: int
    hit: bool


class Edge(Step):
    next: int = Field(description="The index in `graph` of the node that this step leads to.")


class Node(BaseModel):
    """A moment within a turn. A node without steps is a complete play."""

    steps: list[Edge]


class Play(BaseModel):
    play: str = Field(examples=["8/5 6/5"])
    steps: list[Step]


class GameResult(BaseModel):
    winner: int
    points: int
    value: int = Field(description="1 single, 2 gammon, 3 backgammon.")
    how: str = Field(description="`bear_off`, `pass`, `resign` or `time_out`.")


class Event(BaseModel):
    """One action of the record."""

    number: int = Field(description="Counted from 1 through the whole match.")
    game: int
    type: str = Field(description="`opening`, `set_up`, `time_out`, or the type of an action.")
    seat: int | None = Field(description="Who acted; for `opening`, who won it.")
    dice: tuple[int, int] | None = Field(description="Rolled, named or played.")
    play: str | None = None
    steps: list[Step] = []
    value: int | None = Field(None, description="The cube offered or taken, or what is resigned.")
    result: GameResult | None = Field(None, description="Set if this action ended a game.")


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


class MatchState(BaseModel):
    id: str
    revision: int = Field(description="Grows with every change. Ignore a state with a lower one.")
    number: int = Field(description="How many actions there are. Send it back as `after`.")
    opponent: Opponent | Literal["imported"]
    strength: Strength | None
    variant: str
    checkers: int
    length: int
    house_rules: HouseRules
    seats: tuple[Seat, Seat]
    you: list[int] = Field(description="The seats you hold: both at one device, none if watching.")
    phase: Phase
    turn: int | None = Field(description="The seat that must decide now, if just one must.")
    on_roll: int | None = Field(description="Differs from `turn` while an offer is open.")
    allowed: list[Verb] = Field(description="What you may send now.")
    game: int = Field(description="Counted from 1. Between games, the one just ended.")
    score: tuple[int, int]
    crawford: bool
    cube: Cube | None
    offer: int | None = Field(description="Phase `cube`: the cube offered. `resign`: 1, 2 or 3.")
    board: tuple[list[int], list[int]] = Field(description="27 counts a seat; index 0 is off.")
    start: list[int] = Field(description="Either seat's 27 counts when a game begins.")
    pips: tuple[int, int]
    position_id: str | None = Field(description="With the side on roll as the mover.")
    xgid: str | None
    dice: tuple[int, int] | None = Field(description="The roll to play, higher die first.")
    graph: list[Node] | None = Field(
        description="When you are to play: every legal order of steps, from node 0."
    )
    lost_double: bool = Field(description="The double to play is lost as all-or-nothing.")
    certain: int | None = Field(description="What your certain loss is worth, once it is decided.")
    result: GameResult | None = Field(description="Of the game just ended, until the next starts.")
    winner: int | None = Field(description="Of the match.")
    events: list[Event] = Field(description="The actions after `since`; by default, this game's.")
    typed_dice: bool
    commitment: str | None = Field(description="SHA-256 of the secret behind the dice.")
    hints: bool
    engine: EngineStatus
    clock: Clock | None
    chat: list[Chat] = Field(description="The latest lines.")
    spectators: int
    links: Links | None = Field(description="For the players of a match between friends.")
    rematch: str | None = Field(description="The match that follows, once a friend asks for it.")


class MatchSummary(BaseModel):
    id: str
    opponent: Opponent | Literal["imported"]
    strength: Strength | None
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


class Throw(BaseModel):
    game: int
    seat: int | None = Field(description="None for an opening roll, where white's die is first.")
    dice: tuple[int, int]
    number: int | None = Field(description="Its place in the fair dice; None if typed or replayed.")


class RollCounts(BaseModel):
    """One player's rolls, without opening rolls, beside what chance expects."""

    rolls: int
    doubles: int
    expected_doubles: float
    pips: int
    expected_pips: float
    faces: list[int] = Field(description="How often each of 1 to 6 showed.")
    expected_per_face: float


class DiceReport(BaseModel):
    commitment: str | None
    seeds: tuple[str, str]
    secret: str | None = Field(description="Hexadecimal; None until the match is over.")
    verified: bool | None = Field(description="The server's own check, once the match is over.")
    throws: list[Throw]
    counts: tuple[RollCounts, RollCounts]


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


class Evaluation(BaseModel):
    equity: float
    chances: Chances
