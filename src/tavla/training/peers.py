"""Other programs as opponents in duels and benchmarks. Nothing is learnt from them."""

import json
import os
import shutil
import subprocess
import tempfile
import time
import weakref
from pathlib import Path
from typing import Any

from tavla.errors import TavlaError
from tavla.rules import BAR, OFF, Dice, Play, Position, Stakes, variant

_BACKGAMMON = variant("backgammon")


def gnubg_path() -> str | None:
    """Debian puts it in a folder that is often not on the path."""
    return shutil.which("gnubg", path=os.pathsep.join([*os.get_exec_path(), "/usr/games"]))


class GnuBackgammon:
    """One `gnubg` process on one thread. `seconds` is the processor time that it has thought."""

    def __init__(self, plies: int) -> None:
        program = gnubg_path()
        if program is None:
            raise TavlaError("GNU Backgammon is not installed: there is no gnubg on the path")
        self.seconds, self._plies = 0.0, plies
        # Of two that start together and both make ~/.gnubg, the slower one would stop.
        settings = tempfile.mkdtemp(prefix="tavla-gnubg-")
        weakref.finalize(self, shutil.rmtree, settings)
        script = Path(__file__).with_name("gnubg_script.py")
        self._process = subprocess.Popen(
            [program, "-t", "-q", "-r", "-s", settings, "-p", script],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
            start_new_session=True,  # Ctrl-C is for us to handle
        )
        weakref.finalize(self, self._process.communicate)

    def play(self, position: Position, dice: Dice, stakes: Stakes) -> Play | None:
        plays = _BACKGAMMON.legal_plays(position, dice)
        if len(plays) < 2:
            return plays[0] if plays else None
        places, mover, other = self._ask(position, dice, stakes), *_sides(position)
        for start, end in zip(places[::2], places[1::2], strict=True):
            if start > OFF:
                mover[start] -= 1
            if end > OFF:
                mover[end] += 1
                other[BAR], other[BAR - end] = other[BAR] + other[BAR - end], 0
        return _leading_to(plays, Position(tuple(other), tuple(mover)))

    def cube(self, position: Position, stakes: Stakes) -> tuple[bool, bool]:
        _, no_double, take, cash, *_ = self._ask(position, None, stakes)
        return min(take, cash) > no_double, take <= cash

    def _ask(self, position: Position, dice: Dice | None, stakes: Stakes) -> Any:
        # The mover is its player 0. Only in a longer match than needed may a side be 1-away at 0.
        away = stakes.away or (0, 0)
        length = max(away) + (1 in away) * (min(away) < max(away))
        owner = {"centre": -1, "mover": 0, "opponent": 1}[stakes.owner]
        score = [length - each for each in away]
        request = {
            "position": position.id,
            "dice": dice,
            "cube": [stakes.cube, owner, 0, length, score, int(stakes.crawford), 0],
            "how": {"cubeful": int(stakes.cube_in_play), "plies": self._plies},
        }
        assert self._process.stdin
        assert self._process.stdout
        print(json.dumps(request), file=self._process.stdin, flush=True)
        for line in self._process.stdout:
            if line.startswith("answer "):
                answer = json.loads(line.removeprefix("answer "))
                self.seconds += answer["seconds"]
                return answer["found"]
        raise TavlaError(f"gnubg stopped at {position.id}; is it built with Python?")


class OpenSage:
    """On one thread, but not the caller's: `seconds` counts the whole process while it thinks."""

    def __init__(self, level: int | str) -> None:
        """So many plies by our count, or a level by its own name."""
        try:
            from bgsage import BgBotAnalyzer
        except ImportError:
            raise TavlaError("Open Sage is not installed: pip install bgsage") from None
        self.seconds = 0.0
        name = level if isinstance(level, str) else f"{level + 1}ply"  # it counts plies from 1
        self._by_cube = {
            cubeful: BgBotAnalyzer(None, name, cubeful, parallel_threads=1)
            for cubeful in (False, True)
        }

    def play(self, position: Position, dice: Dice, stakes: Stakes) -> Play | None:
        plays = _BACKGAMMON.legal_plays(position, dice)
        if len(plays) < 2:
            return plays[0] if plays else None
        board = list(self._ask("checker_play", position, stakes, *dice).moves[0].board)
        return next(play for play in plays if sage_board(play.result.flipped()) == board)

    def cube(self, position: Position, stakes: Stakes) -> tuple[bool, bool]:
        verdict = self._ask("cube_action", position, stakes)
        return verdict.should_double, verdict.should_take

    def _ask(self, question: str, position: Position, stakes: Stakes, *dice: int) -> Any:
        began, (mine, theirs) = time.process_time(), stakes.away or (0, 0)
        answer = getattr(self._by_cube[stakes.cube_in_play], question)(
            sage_board(position),
            *dice,
            stakes.cube,
            {"centre": "centered", "mover": "player", "opponent": "opponent"}[stakes.owner],
            away1=mine,
            away2=theirs,
            is_crawford=stakes.crawford,
            jacoby=False,
            beaver=False,
        )
        self.seconds += time.process_time() - began
        return answer


def sage_board(position: Position) -> list[int]:
    points = (position.mover[at] - position.opponent[BAR - at] for at in range(1, BAR))
    return [position.opponent[BAR], *points, position.mover[BAR]]


def _sides(position: Position) -> tuple[list[int], list[int]]:
    return list(position.mover), list(position.opponent)


def _leading_to(plays: list[Play], result: Position) -> Play:
    for play in plays:
        if play.result == result:
            return play
    raise TavlaError(f"gnubg made an illegal play, to {result.id}")
