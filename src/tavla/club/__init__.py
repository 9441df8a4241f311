"""Running matches: seats, turns, dice, clocks, and who may do what. Knows no HTTP."""
