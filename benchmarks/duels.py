"""The duels that docs/engine.md reports. Run as `python -m benchmarks.duels [NAME...]`."""

import sys

from benchmarks.by_hand import by_hand
from tavla import Rules
from tavla.cli.options import ALL_CORES
from tavla.training.duel import Duel, fight
from tavla.workers import open_workers

DUELS = {
    "cubeless": Duel(("0-ply", "gnubg:0-ply"), Rules(cube=False), 1000),
    "nackgammon": Duel(("0-ply", "gnubg:0-ply"), Rules("nackgammon", cube=False), 200),
    "money": Duel(("2-ply", "gnubg:2-ply"), Rules(), 2400),
    "matches": Duel(("2-ply", "gnubg:2-ply"), Rules(length=7), 50),
    "acey-deucey": Duel(("0-ply", "0-ply@backgammon"), Rules("acey-deucey"), 50),
}
for _game in ("plakoto", "fevga", "long-nardy"):
    DUELS[f"{_game}-by-hand"] = Duel(("0-ply", by_hand), Rules(_game), 50)
    DUELS[f"{_game}-2-ply"] = Duel(("2-ply", "0-ply"), Rules(_game), 50)

if __name__ == "__main__":
    with open_workers(ALL_CORES) as workers:
        for name in sys.argv[1:] or DUELS:
            duel = DUELS[name]
            played, lead, margin, _ = list(fight(duel, workers))[-1]
            result = (
                f"{played} matches, wins {0.5 + lead:.2%} ± {margin:.2%}"
                if duel.rules.length
                else f"{played} games, {lead:+.4f} ± {margin:.4f} points a game"
            )
            players = " against ".join(getattr(each, "__name__", each) for each in duel.players)
            print(f"{name:20}{players:34}{result}", flush=True)
