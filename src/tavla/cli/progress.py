"""Progress of a long command, on standard error."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

_LOG_SECONDS = 60


@contextmanager
def progress_bar(title: str) -> Iterator[Callable[[float, str], None]]:
    """Gives `report(share done, note)`. Ctrl-C ends the block quietly, to print what there is."""
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True)
    logged = time.monotonic()

    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task(title, total=1)

        def report(done: float, note: str) -> None:
            nonlocal logged
            bar.update(task, completed=done, description=f"{title}: {note}")
            if not console.is_terminal and time.monotonic() > logged + _LOG_SECONDS:
                logged = time.monotonic()
                console.print(f"{title} {done:.0%}: {note}", markup=False)

        with suppress(KeyboardInterrupt):
            yield report
