"""Playing for other programs, over GNU Backgammon's external-player protocol."""
