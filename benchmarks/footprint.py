"""Time to start, memory and size on disk. Run as `python -m benchmarks.footprint`."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import tavla
from tavla.training.peers import gnubg_path


def _run(command: list[str], typed: str = "", **environment: str) -> tuple[float, float]:
    """Seconds, and the most memory in MB."""
    began = time.perf_counter()
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, env=os.environ | environment
    ) as process:
        assert process.stdin
        process.stdin.write(typed.encode())
        process.stdin.close()
        _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, command
    return time.perf_counter() - began, usage.ru_maxrss / 1024


def main() -> None:
    ours = [sys.executable, "-m", "tavla"]
    hint = [*ours, "hint", "4HPwATDgc/ABMA", "--dice", "43"]
    gnubg = [gnubg_path() or "gnubg", "-t", "-q", "-r"]
    typed = "set player 0 human\nnew game\nset dice 4 3\nhint\n"
    with tempfile.TemporaryDirectory() as cache:
        runs = {
            "first hint, which compiles": [_run(hint, TAVLA_CACHE=cache)],
            "later hints": [_run(hint, TAVLA_CACHE=cache) for _ in range(7)],
            "a hint at best": [_run([*hint, "--level", "best"], TAVLA_CACHE=cache)],
            "GNU Backgammon's hint": [_run(gnubg, typed) for _ in range(7)],
        }
    for name, each in runs.items():
        seconds, memory = (median(values) for values in zip(*each, strict=True))
        print(f"{name:28}{seconds:6.2f} s{memory:6.0f} MB")
    data = Path(tavla.__file__).parent / "engine" / "data"
    print(f"{'shipped data':36}{sum(path.stat().st_size for path in data.iterdir()) / 1e6:6.1f} MB")


if __name__ == "__main__":
    main()
