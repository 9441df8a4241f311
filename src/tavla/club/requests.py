"""What a player may ask of the club. The fields are those of the HTTP API's request bodies."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, StringConstraints

MAX_LENGTH = 25
MAX_NAME = 100
MAX_CHAT_LINE = 500

Die = Annotated[int, Field(ge=1, le=6)]
Name = Annotated[str, StringConstraints(strip_whitespace=True, max_length=MAX_NAME)]
Token = Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{1,64}$")]
Strength = Literal["beginner", "casual", "intermediate", "advanced", "expert", "master"]
Opponent = Literal["computer", "local", "friend"]
Verb = Literal[
    "seed",
    "roll",
    "play",
    "early_roll",
    "name_double",
    "double",
    "take",
    "pass",
    "beaver",
    "resign",
    "accept",
    "refuse",
    "end",
]


class Request(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class HouseRules(Request):
    """A rule that is left out takes the variant's default."""

    cube: bool | None = None
    crawford: bool | None = None
    jacoby: bool | None = None
    beavers: bool | None = None
    backgammons: bool | None = None
    opening_reroll: bool | None = None
    all_or_nothing_doubles: bool | None = None
    early_roll: Literal["refused", "stands"] | None = None


class TimeControl(Request):
    delay: int = Field(12, ge=0, le=600, description="Free seconds for each move.")
    bank: int = Field(ge=1, le=86_400, description="Each player's seconds for the whole match.")


class NewMatch(Request):
    opponent: Opponent = Field("computer", description="`local` is two people at one device.")
    variant: str = Field("backgammon", max_length=40, examples=["backgammon"])
    length: int = Field(5, ge=0, le=MAX_LENGTH, description="0 is a money session.")
    house_rules: HouseRules = HouseRules()
    strength: Strength = "intermediate"
    colour: Literal["white", "black"] = Field("white", description="White is seat 0.")
    name: Name = ""
    opponent_name: Name = Field("", description="For the second person at one device.")
    dice: Literal["fair", "typed"] = Field("fair", description="`typed`: you throw real dice.")
    clock: TimeControl | None = Field(None, description="Only with a friend.")
    hints: bool = Field(False, description="With a friend: offer to allow hints.")
    position: str | None = Field(
        None,
        max_length=200,
        description="An XGID, Position ID or PositionID:MatchID to play on from. You are on roll.",
    )


class PlayRequest(Request):
    """A play, either as `steps` or written out in `play`."""

    steps: list[tuple[int, int]] | None = Field(
        None, max_length=4, description="[start, end] for each die used; [] when there is no move."
    )
    play: str | None = Field(None, max_length=200, examples=["8/5 6/5"])


class ActionRequest(PlayRequest):
    after: int = Field(ge=0, description="The `number` of the state that this action follows.")
    type: Verb
    seed: Token | None = Field(None, description="For `seed`: random text to mix into the dice.")
    dice: tuple[Die, Die] | None = Field(
        None, description="For `roll` with typed dice. In an opening roll, white's die is first."
    )
    die: Die | None = Field(None, description="For `name_double`.")
    value: int | None = Field(
        None, ge=1, le=3, description="For `resign`: 1 single, 2 gammon, 3 backgammon."
    )
    seat: int | None = Field(
        None, ge=0, le=1, description="Who resigns, for two at one device. Default: `turn`."
    )


class Rematch(Request):
    same_dice_as_game: int | None = Field(
        None, ge=1, description="Replay this finished game on its dice, from the other side."
    )


class Join(Request):
    token: Token = Field(description="The last part of an invitation, seat or spectator link.")
    name: Name = ""
    hints: bool = Field(False, description="Agree to hints, if the host offered them.")


class ChatLine(Request):
    text: Annotated[
        str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_CHAT_LINE)
    ]
