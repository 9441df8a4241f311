"""`tavla import`: match files into the library."""

from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Annotated, Any

import typer

from tavla.cli.data_option import Data
from tavla.cli.match_files import Reading, print_each, read_each
from tavla.cli.options import Json
from tavla.formats import Record

_MATCH_ENDINGS = {".mat", ".sgf", ".xg", ".xgp", ".txt"}


def command(
    paths: Annotated[
        list[Path], typer.Argument(metavar="PATH...", help="Match files, or folders of them.")
    ],
    data: Data = None,
    as_json: Json = False,
) -> None:
    """Add match files to your library. A match that is there already is skipped."""
    from tavla.club.review.files import import_record
    from tavla.club.visitor import OWNER
    from tavla.store.database import Database, data_folder

    counts: Counter[bool] = Counter()

    def add(record: Record) -> str | dict[str, Any]:
        imported = import_record(database, OWNER.library, record)
        counts[imported.duplicate] += 1
        if as_json:
            return imported._asdict()
        (left, right), score = record.players, record.match.score
        outcome = "already in the library" if imported.duplicate else "imported"
        return f"{left} {score[0]}-{score[1]} {right}: {outcome}"

    with closing(Database(data_folder(data))) as database:
        try:
            print_each(_readings(paths), add, as_json=as_json)
        finally:
            if not as_json:
                typer.echo(f"{counts[False]} imported, {counts[True]} already in the library.")


def _readings(paths: list[Path]) -> Iterator[Reading]:
    for path in paths:
        yield from _folder(path) if path.is_dir() else read_each([path])


def _folder(folder: Path) -> Iterator[Reading]:
    """Whatever holds a match, in any subfolder. Other things count as bad only by their ending."""
    try:
        entries = sorted(entry for entry in folder.iterdir() if not entry.name.startswith("."))
    except OSError as error:
        yield folder, error
        return
    for entry in entries:
        if entry.is_dir() and not entry.is_symlink():
            yield from _folder(entry)
        elif entry.is_file():
            for file, found in read_each([entry]):
                if isinstance(found, Record) or entry.suffix.lower() in _MATCH_ENDINGS:
                    yield file, found
