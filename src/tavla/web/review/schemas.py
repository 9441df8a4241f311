"""The answers about reviews, the library, positions and practice. Pairs are indexed by seat."""

from pydantic import BaseModel, Field

from tavla.analysis import Rating
from tavla.analysis.choices import DecisionType
from tavla.analysis.position_kinds import Kind
from tavla.analysis.ratings import Grade
from tavla.club.events import Node
from tavla.club.review.requests import Setting
from tavla.club.review.studies import Status
from tavla.web.schemas import Chances, MatchSummary


class Leg(BaseModel):
    start: int
    end: int
    hit: bool


class Option(BaseModel):
    label: str = Field(description="A play, a named double, or a cube action. Empty: no move.")
    equity: float = Field(description="For the deciding player, scaled to a cube of 1.")
    level: str = Field(description="How deep it was looked at, or `rollout`.")
    chances: Chances | None = Field(description="For the deciding player.")
    steps: list[Leg]
    games: int = Field(description="How many games its rollout has had.")
    error: float | None = Field(description="The standard error of a rollout's equity.")


class Verdict(BaseModel):
    action: int = Field(description="With `type`, this names the decision within its match.")
    type: DecisionType
    game: int = Field(description="Counted from 1.")
    player: int = Field(description="The seat that decides.")
    setting: Setting
    checkers: int
    named: bool = Field(description="Whether the dice are a double named after a 1-2.")
    xgid: tuple[str, str] = Field(description="With either seat at the bottom.")
    kind: Kind
    options: list[Option] = Field(description="Best first.")
    chosen: int | None = Field(description="None for an illegal play, or if none was made.")
    loss: float
    grade: Grade
    counted: bool = Field(description="Whether it counts towards PR.")
    luck: float
    win: float = Field(description="Seat 0's chance to win the game afterwards.")
    match_win: float | None
    cube_is_live: bool
    cube: tuple[float, float, float] | None = Field(
        description="The doubler's equities: no double; double, take; double, pass."
    )


class Explained(Verdict):
    reasons: list[str] = Field(description="Why the best play beats the one that was made.")
    graph: list[Node] | None = Field(description="Every legal order of steps, to try it again.")


class GameRecord(BaseModel):
    score: tuple[int, int] = Field(description="Before the game.")
    crawford: bool
    winner: int | None
    points: int
    level: str | None = Field(description="None until it is reviewed.")
    ratings: tuple[Rating, Rating] | None


class Entry(MatchSummary):
    """Here `you` also has the seats of an imported match that bear one of your names."""

    computer: int | None = Field(description="The computer's seat.")
    tags: dict[str, str] = Field(description="What an imported file said: event, site, date.")


class MatchReview(BaseModel):
    match: Entry
    waiting: str | None = Field(description="The level of the review under way, if one is.")
    progress: float
    engine: str
    games: list[GameRecord] = Field(description="Those that have ended.")
    ratings: tuple[Rating, Rating]


class Study(BaseModel):
    id: str
    status: Status
    progress: float
    engine: str
    verdict: Verdict | None = Field(description="So far.")


class Imported(BaseModel):
    id: str
    duplicate: bool


class RatedEntry(Entry):
    pr: tuple[float | None, float | None]


class Shelf(BaseModel):
    total: int
    matches: list[RatedEntry]


class Stretch(BaseModel):
    until: float = Field(description="When its last match was played.")
    match: str = Field(description="The id of that match.")
    matches: int
    decisions: int
    pr: float


class Progress(BaseModel):
    over_time: list[Stretch] = Field(description="Your reviewed matches, in up to 60 stretches.")
    recent: Rating = Field(description="Over your latest 100 reviewed matches.")
    by_kind: dict[str, Rating] = Field(description="The same, by kind of position.")


class Queue(BaseModel):
    waiting: int
    unreviewed: int


class Names(BaseModel):
    names: list[str] = Field(description="What you are called in imported files.")
    commonest: list[str] = Field(description="The names that most of your files have.")


class Described(BaseModel):
    setting: Setting
    xgid: str
    gnubg_id: str


class Due(BaseModel):
    match: Entry
    verdict: Explained


class Deck(BaseModel):
    new: int = Field(description="Counted up to 999.")
    due: int
    later: int
    next_due: float | None = Field(description="Seconds since 1970.")
    problem: Due | None


class Attempt(BaseModel):
    verdict: Explained = Field(description="The decision, with your answer as the one chosen.")
    due: float | None = Field(description="When it comes back, if it is a mistake of yours.")
