"""Working through match files, for the commands that take several."""

import json
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import typer

from tavla.errors import TavlaError

if TYPE_CHECKING:
    from tavla.formats import Record


def for_each_file(
    files: Iterable[Path], report: Callable[["Record"], str | dict[str, Any]], *, as_json: bool
) -> None:
    """Print each file's report. A bad file stops no other, but makes the exit status 1."""
    from tavla.formats import read_match

    failed = False
    for file in files:
        try:
            found = report(read_match(file))
        except (TavlaError, OSError) as error:
            failed = True
            cause = error.strerror if isinstance(error, OSError) else str(error)
            if not as_json:
                typer.echo(f"tavla: {_printable(str(file))}: {cause}", err=True)
                continue
            found = {"error": cause}
        if isinstance(found, dict):
            typer.echo(json.dumps({"file": str(file), **found}))
        else:
            typer.echo("\n  ".join(map(_printable, [str(file), *found.split("\n")])))
    if failed:
        raise typer.Exit(1)


def _printable(line: str) -> str:
    """Keep a name in a file from sending commands to the terminal."""
    return "".join(character if character.isprintable() else "?" for character in line)
