"""Runs inside GNU Backgammon's own Python, and answers one line of JSON with another."""

import json
import sys
import time
from typing import Any


def answer(position: str, dice: list[int] | None, cube: list[Any], how: dict[str, int]) -> Any:
    cube[4] = tuple(cube[4])
    question = gnubg.positionfromid(position), gnubg.cubeinfo(*cube), gnubg.evalcontext() | how
    began = time.process_time()
    found = gnubg.findbestmove(*question, tuple(dice)) if dice else gnubg.cfevaluate(*question)
    return {"found": found, "seconds": time.process_time() - began}


if __name__ == "__main__":
    import gnubg

    for setting in ("threads 1", "jacoby off", "beavers 0"):
        gnubg.command(f"set {setting}")
    for line in sys.stdin:
        print("\nanswer", json.dumps(answer(**json.loads(line))), flush=True)
