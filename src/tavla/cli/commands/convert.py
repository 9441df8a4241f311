"""`tavla convert`: a match file in another format."""

import os
from pathlib import Path
from typing import Annotated

import typer

from tavla.errors import TavlaError


def command(
    source: Annotated[Path, typer.Argument(metavar="IN", help="A match file of any format.")],
    target: Annotated[Path, typer.Argument(metavar="OUT", help="A .mat, .txt, .sgf or .json.")],
) -> None:
    """Convert a match file. The ending of OUT chooses the format."""
    from tavla.formats import FileError, read_match, write_match

    if target.exists() and target.samefile(source):
        raise TavlaError("IN and OUT are the same file; its comments and analysis would be lost.")
    try:
        text = write_match(read_match(source), target.suffix)
    except FileError as error:
        raise TavlaError(f"{source}: {error}") from None
    # A full disk must not leave half a match in place of a file that was there.
    draft = target.with_name(f".{target.name}.{os.getpid()}")
    try:
        draft.write_bytes(text.encode())
        draft.replace(target)
    except OSError as error:
        draft.unlink(missing_ok=True)
        raise TavlaError(f"Cannot write {target}: {error.strerror}") from None
