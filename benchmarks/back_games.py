"""What the labelled back games are worth when they are played out, by who plays which side.

Run as `python -m benchmarks.back_games FOLDER [--plies N]`. A rollout shows the value under its own
program's play, so this tells a net's errors from the labels'. Nothing is learnt from these games.
"""

from itertools import product
from pathlib import Path

import numpy as np
import typer

from benchmarks.decisions import CUBELESS, Player, Tavla, read_cases
from benchmarks.figures import with_error
from tavla import Position, variant
from tavla.engine.judge import judge_for
from tavla.engine.layout import ROLL_ODDS, ROLLS, Array, money_equity
from tavla.engine.positions import board_of, boards_of, position_of
from tavla.training.peers import OpenSage
from tavla.training.self_play import needs_net

_GAME = variant("backgammon")


def results(boards: Array, signs: Array, players: dict[int, Player], seed: int) -> Array:
    """One cubeless game from each board, for side 1, less luck. `signs` says who is on roll."""
    judge, rng = judge_for(_GAME), np.random.default_rng(seed)
    boards, signs, luck = boards.copy(), signs.copy(), np.zeros(len(boards))
    while len(games := np.flatnonzero(needs_net(judge, boards))):
        rolls = rng.choice(len(ROLLS), len(boards), p=ROLL_ODDS)
        equities = -money_equity(judge.take_turns(boards[games]).chances[:, :, 0])
        for game, each in zip(games, equities, strict=True):
            luck[game] += signs[game] * (each[rolls[game]] - each @ ROLL_ODDS)
            position, (high, low) = position_of(boards[game]), ROLLS[rolls[game]].tolist()
            play = players[signs[game]].play(position, (high, low), CUBELESS)
            boards[game] = board_of(play.result if play else position.flipped(), _GAME)
        signs[games] *= -1
    return np.asarray(signs * money_equity(judge.chances(boards)) - luck)


def main(folder: Path, plies: int = 0, games: int = 1, every: int = 1) -> None:
    """So many `games` are played from one position in `every`."""
    cases = read_cases(folder, "back-games")[::every]
    boards = boards_of((Position.from_id(case["position"]) for case in cases), _GAME)
    signs = np.array([-1 if case["kind"].startswith("against") else 1 for case in cases])
    labels = signs * [case["equity"] for case in cases]

    misses = signs * money_equity(judge_for(_GAME).chances(boards)) - labels
    print(f"Our net rates the back game {with_error(misses.tolist())} above the labels.")
    print(f"Less that lean, it is off by {with_error(np.abs(misses - misses.mean()).tolist())}.")

    print(f"{'Back game':12}{'Against it':12}Above the labels at {plies}-ply")
    programs: dict[str, Player] = {"Tavla": Tavla(plies), "Open Sage": OpenSage(plies)}
    for back, against in product(programs, repeat=2):
        players = {1: programs[back], -1: programs[against]}
        found = np.mean([results(boards, signs, players, seed) for seed in range(games)], axis=0)
        print(f"{back:12}{against:12}{with_error((found - labels).tolist())}", flush=True)


if __name__ == "__main__":
    typer.run(main)
