"""Backgammon: its rules, and an engine that taught itself to play."""
