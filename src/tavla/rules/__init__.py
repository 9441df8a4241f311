"""Positions, plays, variants, dice and matches: immutable values, standard library only."""

from tavla.rules.actions import (
    Accept,
    Action,
    Award,
    Beaver,
    Double,
    EarlyRoll,
    IllegalMove,
    Move,
    NameDouble,
    OpeningRoll,
    Pass,
    Refuse,
    Resign,
    Roll,
    SetUp,
    StartGame,
    Take,
    TimeOut,
)
from tavla.rules.diagram import position_svg
from tavla.rules.dice import ROLLS, Dice, parse_dice, scripted_dice, seeded_dice
from tavla.rules.errors import (
    MESSAGES,
    AmbiguousError,
    IllegalError,
    OutOfTurnError,
    RuleError,
    UnreadableError,
)
from tavla.rules.house_rules import CAFE_TAVLA, Rules
from tavla.rules.match import Match
from tavla.rules.play import Play, Step
from tavla.rules.position import BAR, OFF, WAITING, Position
from tavla.rules.stakes import MAX_CUBE, Stakes
from tavla.rules.state import Game, GameResult, Phase
from tavla.rules.variants import VARIANTS, Variant, variant

__all__ = [
    "BAR",
    "CAFE_TAVLA",
    "MAX_CUBE",
    "MESSAGES",
    "OFF",
    "ROLLS",
    "VARIANTS",
    "WAITING",
    "Accept",
    "Action",
    "AmbiguousError",
    "Award",
    "Beaver",
    "Dice",
    "Double",
    "EarlyRoll",
    "Game",
    "GameResult",
    "IllegalError",
    "IllegalMove",
    "Match",
    "Move",
    "NameDouble",
    "OpeningRoll",
    "OutOfTurnError",
    "Pass",
    "Phase",
    "Play",
    "Position",
    "Refuse",
    "Resign",
    "Roll",
    "RuleError",
    "Rules",
    "SetUp",
    "Stakes",
    "StartGame",
    "Step",
    "Take",
    "TimeOut",
    "UnreadableError",
    "Variant",
    "parse_dice",
    "position_svg",
    "scripted_dice",
    "seeded_dice",
    "variant",
]
