"""Learning from matches: importing them, reviewing them, studying positions and practising."""
