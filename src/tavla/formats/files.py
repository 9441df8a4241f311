"""Match files in and out. A file is recognised by its content, never by its name."""

import codecs
import os
from collections.abc import Callable
from itertools import zip_longest
from pathlib import Path

from tavla.formats import xg
from tavla.formats.json_file import read_json, write_json
from tavla.formats.mat_reader import HEADER, read_mat
from tavla.formats.mat_writer import write_mat
from tavla.formats.record import MAX_FILE_BYTES, CannotHoldError, FileError, Record, check_size
from tavla.formats.sgf import TREE, read_sgf, write_sgf
from tavla.formats.sheet import cannot_hold
from tavla.rules import Game, Match
from tavla.rules.errors import quoted

_WRITERS: dict[str, Callable[[Record], str]] = {
    "mat": write_mat,
    "txt": write_mat,
    "sgf": write_sgf,
    "json": write_json,
}
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}


def read_match(source: bytes | str | os.PathLike[str]) -> Record:
    """Read a .mat, .txt, .sgf, .xg, .xgp or Tavla JSON file, given by its path or its bytes.

    Raises `FileError`, or `OSError` if the path cannot be opened.
    """
    if not isinstance(source, bytes):
        with Path(source).open("rb") as file:
            source = file.read(MAX_FILE_BYTES + 1)
    check_size(len(source))
    if source.startswith(xg.MAGIC):
        return xg.read_xg(source)
    text = _decode(source)
    start = text.lstrip()[:200]
    if not start:
        raise FileError("The file is empty.")
    if start.startswith("{"):
        return read_json(text)
    if TREE.match(text.lstrip()) or (not HEADER.search(text) and TREE.search(text)):
        return read_sgf(text)
    if HEADER.search(text):
        return read_mat(text)
    if start.startswith(";"):
        cause = "No line such as '7 point match' has come; the file may be cut off."
        raise FileError(cause, f"line {text.rstrip().count(chr(10)) + 1}")
    line = text.count("\n", 0, len(text) - len(text.lstrip())) + 1
    cause = f"{quoted(start.splitlines()[0], 30)} begins no .mat, .sgf, .xg or Tavla JSON match."
    raise FileError(cause, f"line {line}")


def write_match(record: Record | Match, format: str) -> str:
    """The text of a "mat", "sgf" or "json" file, to be saved as UTF-8.

    Raises `CannotHoldError` rather than write a different match.
    """
    name = format.lower().removeprefix(".")
    writer = _WRITERS.get(name)
    if writer is None:
        raise CannotHoldError(f"Tavla writes .mat, .txt, .sgf and .json, not {quoted(format)}.")
    record = record if isinstance(record, Record) else Record(record)
    text = writer(record)
    if writer is not write_json:
        _check_written(text, record.match, f".{name}")
    return text


def _check_written(text: str, match: Match, name: str) -> None:
    """These formats leave the Crawford game and some results to be worked out by the reader."""
    try:
        reading = read_match(text.encode()).match
    except FileError as error:
        raise cannot_hold(name, f"this match ({error.cause.rstrip('.')})") from None
    for number, (game, read) in enumerate(zip_longest(match.games, reading.games), 1):
        if _scored(game) != _scored(read):
            raise cannot_hold(name, f"the result of game {number}")
        if game.crawford != read.crawford or match.rules.crawford > reading.rules.crawford:
            raise cannot_hold(name, "a match that starts after its Crawford game")


def _scored(game: Game | None) -> object:
    return game and (game.score, game.result and (game.result.winner, game.result.points))


def _decode(data: bytes) -> str:
    encoding = next((name for mark, name in _MARKS.items() if data.startswith(mark)), None)
    head = data[:200]
    if encoding is None and 3 * head.count(0) > len(head):
        encoding = "utf-16-be" if head[::2].count(0) > head[1::2].count(0) else "utf-16-le"
    try:
        text = data.decode(encoding or "utf-8", "replace" if encoding else "strict")
    except UnicodeDecodeError:
        text = data.removeprefix(codecs.BOM_UTF8).decode("cp1252", "replace")
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    return text.replace("\ufeff", "").replace("\0", "").replace("\xa0", " ").rstrip("\x1a")
