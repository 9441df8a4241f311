"""What may be asked about reviews, positions and practice: the HTTP API's request bodies."""

from typing import Annotated, Literal

from pydantic import Field

from tavla.club.requests import Die, Name, PlayRequest, Request
from tavla.rules import WAITING
from tavla.rules.house_rules import MAX_LENGTH
from tavla.rules.position import MAX_CHECKERS
from tavla.rules.stakes import MAX_CUBE

Level = Literal["0-ply", "1-ply", "2-ply", "3-ply"]
Seat = Annotated[int, Field(ge=0, le=1)]
Score = Annotated[int, Field(ge=0, le=32_767)]
Counts = Annotated[
    list[Annotated[int, Field(ge=0, le=MAX_CHECKERS)]],
    Field(min_length=WAITING + 1, max_length=WAITING + 1),
]


class ReviewRequest(Request):
    level: Level = "2-ply"


class OwnNames(Request):
    names: list[Name] = Field(max_length=50, description="What you are called in imported files.")


class Rollout(Request):
    games: int = Field(1296, ge=2, le=46_656, description="For each choice.")
    level: Literal["0-ply", "1-ply"] = "0-ply"
    plays: int = Field(4, ge=1, le=8, description="The best so many, and the one that was made.")


class Depth(Request):
    level: Level = "2-ply"
    rollout: Rollout | None = None


class PositionText(Request):
    id: str = Field(
        description="An XGID, a Position ID or PositionID:MatchID, with any text around it.",
        examples=["4HPwATDgc/ABMA"],
    )
    variant: str = Field("backgammon", max_length=40)


class PositionStudy(PositionText, Depth):
    pass


class Setting(Request):
    """A position and what is played for. Seat 1 is at the bottom, as in an XGID."""

    variant: str = Field("backgammon", max_length=40)
    board: tuple[Counts, Counts] = Field(description="27 counts a seat; index 0 is not read.")
    on_roll: Seat = 1
    dice: tuple[Die, Die] | None = None
    doubled: bool = Field(False, description="The side on roll has doubled; dice are not read.")
    cube: int = Field(1, ge=0, le=MAX_CUBE, description="0 is no cube.")
    cube_owner: Seat | None = None
    length: int = Field(0, ge=0, le=MAX_LENGTH, description="0 is money play.")
    score: tuple[Score, Score] = (0, 0)
    crawford: bool = False
    jacoby: bool = False
    beavers: bool = False


class Answer(PlayRequest):
    """A play; or in `choice` a cube action or a named double; or nothing, to give up."""

    choice: str | None = Field(None, max_length=20, examples=["no double", "take", "44"])
