"""How soon the start page is up while the engine first compiles: `python -m benchmarks.first_page`.

The page counts as up once it and every style sheet and script that it needs have arrived.
"""

import os
import re
import tempfile
import time
from pathlib import Path
from statistics import median

import httpx

from benchmarks.crowd import ServerProcess

_NEEDED = re.compile(r'(?:src=|href=|from |import )"([^"]+\.(?:js|css))"')


def first_page(folder: Path) -> float:
    os.environ["TAVLA_CACHE"] = str(folder / "cache")
    server, started = ServerProcess(folder), time.monotonic()
    with httpx.Client(trust_env=False, timeout=60) as client:
        server.start()
        try:
            wanted = [httpx.URL(server.address)]
            for url in wanted:
                needed = map(url.join, _NEEDED.findall(client.get(url).raise_for_status().text))
                wanted += [each for each in dict.fromkeys(needed) if each not in wanted]
            seconds = time.monotonic() - started
            assert client.get(f"{server.address}/api/health").json()["engine"] == "warming"
        finally:
            server.kill()
    return seconds


if __name__ == "__main__":
    times = []
    for _ in range(3):
        with tempfile.TemporaryDirectory() as data:
            times.append(first_page(Path(data)))
    print(f"From the command to the whole start page: {median(times):.2f} s, the median of three.")
