"""Figures measured beside peers. Each module runs as `python -m benchmarks.NAME`."""
