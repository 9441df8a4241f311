import os
from pathlib import Path

# Tests share compiled kernels between runs, but never the user's cache or a solved table in it.
os.environ.setdefault("TAVLA_CACHE", str(Path(__file__).parents[1] / ".cache" / "tavla"))
