import json
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Exit, echo

from tavla.cli import options
from tavla.errors import TavlaError
from tavla.formats import parse_id
from tavla.rules import parse_dice

if TYPE_CHECKING:
    from tavla.engine import Chances, CubeDecision, RankedPlay

_SHOWN = 8


def command(
    ids: Annotated[list[str], Argument(metavar="ID...", help=options.ID_HELP)],
    dice: options.Dice = None,
    level: options.Level = "2-ply",
    variant: options.Variant = "backgammon",
    cubeless: options.Cubeless = False,
    threads: options.Threads = options.ALL_CORES,
    as_json: options.Json = False,
) -> None:
    """The best plays for a roll or, without dice, the right cube action."""
    from tavla.engine import Engine
    from tavla.engine.levels import filters_of

    filters_of(level)
    given = parse_dice(dice) if dice else None
    engine = Engine(variant, threads)
    failed = False
    for text in ids:
        try:
            where = parse_id(text, variant)
            if where.position.is_over:
                raise TavlaError(f"the game in {text} is over")
            if roll := given or where.dice:
                plays = engine.rank_plays(where.position, roll, level, not cubeless, where.stakes)
                answer: dict[str, Any] = {"plays": [_play_json(each) for each in plays]}
                lines = [f"{roll[0]}-{roll[1]} to play", *_play_lines(plays)]
            else:
                cube = engine.cube_decision(where.position, level, where.stakes)
                answer = {"cube": asdict(cube) | {"chances": cube.chances._asdict()}}
                lines = _cube_lines(cube, where.stakes.cube_is_live)
            shown = "\n".join([str(where.position), "", *lines, ""])
        except TavlaError as error:
            failed, answer, shown = True, {"error": str(error)}, f"tavla: {error}"
        if as_json:
            echo(json.dumps({"id": text} | answer))
        else:
            echo(shown, err="error" in answer)
    raise Exit(failed)


def _play_json(ranked: "RankedPlay") -> dict[str, Any]:
    return {
        "play": str(ranked.play),
        "result": ranked.play.result.id,
        "equity": ranked.equity,
        "level": ranked.level,
        "chances": ranked.chances._asdict(),
    }


def _percentages(chances: "Chances") -> str:
    win, gammon, _, gammoned, _ = chances
    return f"wins {win:6.1%}  gammons {gammon:5.1%} for, {gammoned:5.1%} against"


def _play_lines(plays: list["RankedPlay"]) -> list[str]:
    width = max((len(str(each.play)) for each in plays[:_SHOWN]), default=0)
    return [
        f"{number}. {each.play!s:{width}}  {each.equity:+.3f} "
        + (f"({each.equity - plays[0].equity:+.3f})" if number > 1 else " " * 8)
        + f"  {each.level}  {_percentages(each.chances)}"
        for number, each in enumerate(plays[:_SHOWN], start=1)
    ] or ["No legal move."]


def _cube_lines(cube: "CubeDecision", may_double: bool) -> list[str]:
    if not may_double:
        return [
            _percentages(cube.chances),
            f"Equity {cube.no_double:+.3f}",
            "No double is possible.",
        ]
    offer = "Double" if cube.double else "Too good to double" if cube.too_good else "No double"
    answer = "beaver" if cube.beaver else "take" if cube.take else "pass"
    return [
        _percentages(cube.chances),
        f"No double     {cube.no_double:+.3f}",
        f"Double, take  {cube.double_take:+.3f}",
        f"Double, pass  {cube.double_pass:+.3f}",
        f"{offer}, {answer}.",
    ]
