"""`tavla play`: a match in the terminal."""

import sys
from contextlib import suppress
from datetime import datetime
from importlib import import_module
from io import TextIOWrapper
from pathlib import Path
from shlex import quote
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Context, Option, echo

from tavla.cli import options
from tavla.cli.data_option import Data
from tavla.errors import TavlaError

if TYPE_CHECKING:
    from tavla.club.requests import NewMatch

_SWITCHES = (
    "cube",
    "crawford",
    "jacoby",
    "beavers",
    "backgammons",
    "opening-reroll",
    "all-or-nothing-doubles",
)
_FOR_NEW_MATCHES = ("variant", "length", "strength", "rule", "two", "typed_dice", "position")


def command(
    context: Context,
    match: Annotated[
        str | None, Argument(help="A saved match to go on with: its id, or its address.")
    ] = None,
    resume: Annotated[bool, Option("--resume", help="Go on with the last match.")] = False,
    list_saved: Annotated[bool, Option("--list", help="List the unfinished matches.")] = False,
    variant: options.Variant = "backgammon",
    length: Annotated[int, Option(min=0, max=25, help="Points to win; 0 is for money.")] = 5,
    strength: options.Strength = "intermediate",
    rule: Annotated[
        list[str] | None,
        Option(help=f"{', '.join(_SWITCHES)}; no- in front turns it off. May be repeated."),
    ] = None,
    two: Annotated[bool, Option("--two-players", help="Two people at this keyboard.")] = False,
    typed_dice: Annotated[bool, Option("--typed-dice", help="Throw real dice.")] = False,
    position: Annotated[
        str | None, Option(metavar="ID", help=f"Start here, on roll. {options.ID_HELP}")
    ] = None,
    data: Data = None,
) -> None:
    """Play in the terminal. Matches are saved with the browser's, and go on in either."""
    from tavla.cli.terminal import saved
    from tavla.cli.terminal.seat import checked
    from tavla.club.requests import NewMatch
    from tavla.store.database import data_folder

    folder = data_folder(data)
    if list_saved:
        _list(folder)
    elif match or resume:
        sources = map(context.get_parameter_source, _FOR_NEW_MATCHES)
        if any(source and source.name == "COMMANDLINE" for source in sources):
            raise TavlaError("A saved match keeps its own options; only --data goes with it.")
        _play(saved.find(folder, match).id, data)
    else:
        new = checked(
            NewMatch,
            opponent="local" if two else "computer",
            variant=variant,
            length=length,
            house_rules=_house_rules(rule or []),
            strength=strength.lower(),
            dice="typed" if typed_dice else "fair",
            position=position,
        )
        _play(new, data)


def _house_rules(words: list[str]) -> dict[str, bool]:
    chosen = {}
    for word in map(str.lower, words):
        if (name := word.removeprefix("no-")) not in _SWITCHES:
            raise TavlaError(f"There is no rule {word!r}. Choose from {', '.join(_SWITCHES)}.")
        chosen[name.replace("-", "_")] = name == word
    return chosen


def _list(folder: Path) -> None:
    from tavla.cli.terminal import saved
    from tavla.cli.terminal.screen import score_of, terms_of

    lines = [
        f"{each.id}  {datetime.fromtimestamp(each.updated):%Y-%m-%d %H:%M}  "
        f"{terms_of(each)}: {score_of(each)}"
        for each in saved.unfinished(folder)
    ]
    echo("\n".join(lines) or "There is no unfinished match.")


def _play(match: "NewMatch | str", data: Path | None) -> None:
    from tavla.cli.terminal.dialogue import Dialogue
    from tavla.cli.terminal.screen import terms_of
    from tavla.cli.terminal.seat import sit_down
    from tavla.store.database import data_folder

    with suppress(ImportError):
        import_module("readline")  # Gives `input` a history and line editing.
    if isinstance(sys.stdin, TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    with sit_down(data_folder(data), match) as seat:
        echo(f"{terms_of(seat.table.header)}. Type help to see what you can do.")
        if commitment := seat.table.session.commitment:
            echo(f"Dice hash, for tavla verify: {commitment}")
        try:
            Dialogue(seat).run()
        except (EOFError, KeyboardInterrupt):
            place = f" --data {quote(str(data))}" if data else ""
            echo(f"\nSaved. Go on in the browser, or with: tavla play {seat.table.id}{place}")
