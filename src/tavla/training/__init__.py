"""Self-play, duels and solving. Nothing that plays a game for a user imports this."""
