from contextlib import closing
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from tavla.cli import options
from tavla.cli.progress import progress_bar
from tavla.errors import TavlaError
from tavla.rules import variant as find_variant
from tavla.workers import open_workers


def command(
    out: Annotated[Path, Argument(help="The net to write, saved every minute.")] = Path("net.npz"),
    minutes: Annotated[float, Option(min=0.01, help="How long to train.")] = 30,
    variant: options.Variant = "backgammon",
    start: Annotated[
        Path | None, Option("--from", help="Start from this net, not from random weights.")
    ] = None,
    resume: Annotated[bool, Option("--resume", help="Go on with the run kept in OUT.")] = False,
    rate: Annotated[float, Option(min=0, max=0.1, help="The highest learning rate.")] = 0.002,
    slow_games: Annotated[
        bool, Option("--slow-games", help="Teach a trained net back games, late hits and primes.")
    ] = False,
    seed: options.Seed = 0,
    threads: options.Threads = options.ALL_CORES,
    scheduler: options.Scheduler = None,
    games: Annotated[
        int | None, Option(min=1, help="Train for so many games, in place of --minutes.")
    ] = None,
    grow: Annotated[
        bool, Option("--grow", help="Give a trained net room to learn more. It needs a long run.")
    ] = False,
) -> None:
    """Teach a net by self-play. Ctrl-C saves it; --resume goes on."""
    from tavla.training.trainer import Run, Trainer

    if resume:
        trainer = Trainer.resume(out)
    elif out.exists():
        raise TavlaError(f"{out} exists: go on with --resume, or name another file")
    else:
        name = find_variant(variant).name
        run = Run(name, minutes, rate, seed, slow_games=slow_games, games_asked=games, grow=grow)
        trainer = Trainer.begin(start, run, out)

    with (
        progress_bar("Training") as report,
        open_workers(threads, scheduler) as workers,
        closing(trainer.train(workers)) as rounds,
    ):
        for run in rounds:
            report(run.share_done, f"{run.games:,} games, error {trainer.error:.4f}")
    state = "Done" if trainer.run.share_done >= 1 else "Stopped; go on with --resume"
    print(f"{state}. {out} has had {trainer.run.games:,} games in this run.")
