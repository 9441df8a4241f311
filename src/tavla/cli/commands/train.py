import os
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from tavla.cli.progress import progress_bar
from tavla.errors import TavlaError
from tavla.rules import variant as find_variant


def command(
    out: Annotated[Path, Argument(help="The net to write, saved every minute.")] = Path("net.npz"),
    minutes: Annotated[float, Option(min=0.01, help="How long to train.")] = 30,
    variant: Annotated[str, Option(help="The game to learn.")] = "backgammon",
    start: Annotated[
        Path | None, Option("--from", help="Start from this net, not from random weights.")
    ] = None,
    resume: Annotated[bool, Option("--resume", help="Go on with the run kept in OUT.")] = False,
    rate: Annotated[float, Option(min=0, max=0.1, help="The highest learning rate.")] = 0.002,
    seed: Annotated[int, Option(min=0)] = 0,
    threads: Annotated[int, Option(min=1, show_default="all cores")] = os.cpu_count() or 1,
) -> None:
    """Teach a net by self-play. Ctrl-C saves it; --resume goes on."""
    import numpy as np

    from tavla.engine.net import Net
    from tavla.training.trainer import Run, Trainer

    if resume:
        trainer = Trainer.resume(out)
    elif out.exists():
        raise TavlaError(f"{out} exists: go on with --resume, or name another file")
    else:
        net = Net.load(start) if start else Net.random(np.random.default_rng(seed))
        trainer = Trainer(net, Run(find_variant(variant).name, minutes, rate, seed), out)

    with progress_bar("Training") as report:
        for run in trainer.train(threads):
            report(run.share_done, f"{run.games:,} games, error {trainer.error:.4f}")
    state = "Done" if trainer.run.share_done >= 1 else "Stopped; go on with --resume"
    print(f"{state}. {out} has had {trainer.run.games:,} games in this run.")
