"""The `--data` option of every command that uses saved matches."""

from pathlib import Path
from typing import Annotated

import typer

Data = Annotated[
    Path | None,
    typer.Option(
        "--data",
        envvar="TAVLA_DATA",
        metavar="DIR",
        file_okay=False,
        help="The folder of saved matches. Default: your user data folder.",
    ),
]
