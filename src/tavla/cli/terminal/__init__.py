"""A match in the terminal, for `tavla play`."""
