"""Keeping matches in SQLite. One module a topic; the tables are made in `migrations/`."""
