"""Examples for the small net: the large net's verdict on the likeliest plays of a roll."""

import numpy as np

from tavla.engine.judge import Judge
from tavla.engine.layout import (
    MAX_PRICE,
    ROLL_ODDS,
    ROLLS,
    WIN,
    Array,
    flip_boards,
    for_mover,
)
from tavla.training.objectives import CHOICE, PLAYS_IN_A_CHOICE

_NAMED_SHARE = 0.25  # of Acey-Deucey's rolls; its search meets six named doubles for each 1-2


def _prices(count: int, rng: np.random.Generator) -> Array:
    """Half are for money. In the rest each price is nothing or anything, as in matches."""
    prices = MAX_PRICE * rng.random((count, 4)) ** 1.5 * (rng.random((count, 4)) < 0.7)
    return np.where(rng.random((count, 1)) < 0.5, 1, prices).astype(np.float32)


def choices_on(judge: Judge, boards: Array, rng: np.random.Generator) -> Array:
    """A choice for each board on which a random roll leaves one."""
    count, prices = len(boards), _prices(len(boards), rng)
    dice = ROLLS[rng.choice(len(ROLLS), count, p=ROLL_ODDS)]
    if judge.variant.acey_deucey:
        named = (dice == (2, 1)).all(axis=1) | (rng.random(count) < _NAMED_SHARE)
        dice[named] = np.outer(rng.integers(1, 7, np.count_nonzero(named)), (1, 0))
    turns = judge.take_turns(boards, dice, prices, (PLAYS_IN_A_CHOICE, np.inf), PLAYS_IN_A_CHOICE)
    plays, chances, again = (part[:, 0] for part in turns)

    seen = for_mover(chances, again[:, None])
    worth = 2 * seen[..., WIN] + np.einsum("bpo,bo->bp", seen[..., 1:], prices * (1, 1, -1, -1))
    behind = worth[:, :1] - worth
    behind[:, 1:][(plays[:, 1:] == plays[:, :-1]).all(axis=2)] = np.inf

    choices = np.empty(count, CHOICE)
    choices["board"], choices["behind"] = flip_boards(boards), behind
    choices["plays"] = np.where(again[:, None, None], flip_boards(plays), plays)
    choices["terms"] = np.column_stack([prices, again])
    real: Array = choices[np.isfinite(behind[:, 1])]
    return real
