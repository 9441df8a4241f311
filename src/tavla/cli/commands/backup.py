from pathlib import Path
from typing import Annotated

import typer

from tavla.cli.data_option import Data


def command(
    target: Annotated[
        Path, typer.Argument(help="The file to write, or a folder to write a dated file in.")
    ] = Path(),
    data: Data = None,
) -> None:
    """Copy the saved matches to a file. The server may go on running."""
    from datetime import datetime

    from tavla.store.database import back_up, data_folder

    if target.is_dir():
        target /= f"tavla-{datetime.now():%Y-%m-%d-%H%M%S}.sqlite3"
    back_up(data_folder(data), target)
    print(f"Saved {target}")
