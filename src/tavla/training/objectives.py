"""What each net is trained on, and the gradients of its errors."""

from typing import NamedTuple

import numpy as np

from tavla.engine.families import HITTING, Family
from tavla.engine.layout import (
    FEATURES,
    OUTCOMES,
    SLOTS,
    SMALL_FEATURES,
    Array,
    money_equity,
    new_record,
)
from tavla.training.kernels import (
    add_checker_gradients,
    add_checker_rows,
    compare_plays,
    describe_boards,
)

# For the large net: two boards and the chances to learn for them.
PAIR = np.dtype(
    [
        ("boards", "i1", (2, SLOTS)),
        ("targets", "f4", (2, OUTCOMES)),
        ("rivals", "f4"),  # 1 if they are two plays of one roll
    ]
)

# For the small net: a board, flipped as its plays are, and how much the large net likes each.
PLAYS_IN_A_CHOICE = 12
CHOICE = np.dtype(
    [
        ("board", "i1", SLOTS),
        ("terms", "f4", SMALL_FEATURES - FEATURES),  # the prices, and whether it rolls again
        ("plays", "i1", (PLAYS_IN_A_CHOICE, SLOTS)),
        ("behind", "f4", PLAYS_IN_A_CHOICE),  # the best, in equity; infinite where there is none
    ]
)


class Emphasis(NamedTuple):
    """Which errors of the large net count most."""

    # A play is chosen by the difference between two positions, so for rivals an error in that
    # difference counts so many times over on top of the cross-entropy of each.
    rivalry: float
    # In equity. Beyond it the pull of an error stops growing, so that odd positions do not rule.
    large_miss: float


ON_PLAYS = Emphasis(rivalry=4, large_miss=0.03)
# In slow games misses are large as a rule, and the cube needs the equity itself to be right.
ON_VALUES = Emphasis(rivalry=2, large_miss=0.08)

# A target of exactly 0 or 1 is never reached, and would pull the weights outwards for ever.
_LEAST = 1e-6
# The small net learns to like a play e times less for each such loss. 0.02 and 0.05 do as well.
_TEMPERATURE = 0.03


def described(boards: Array, family: Family = HITTING) -> tuple[Array, Array]:
    """Each board's features, and a 1 for each outcome that can happen."""
    features = np.empty((len(boards), FEATURES), np.float32)
    possible = np.empty((len(boards), OUTCOMES), np.float32)
    describe_boards(new_record(family.game), boards, features, possible)
    return features, possible


def fit_chances(
    layers: list[Array],
    gradients: list[Array],
    pairs: Array,
    family: Family = HITTING,
    emphasis: Emphasis = ON_PLAYS,
) -> float:
    """The large net's objective. Its error is the mean miss in points a game."""
    boards = np.ascontiguousarray(pairs["boards"]).reshape(-1, SLOTS)
    features, possible = described(boards, family)
    possible = possible.reshape(-1, 2, OUTCOMES)
    *inputs, sums = _forward(family, layers, boards, features)[0]
    guesses = 1 / (1 + np.exp(-sums.clip(-20, 20).reshape(-1, 2, OUTCOMES)))
    misses = (guesses - pairs["targets"].clip(_LEAST, 1 - _LEAST)) * possible
    apart = (misses - misses[:, ::-1]) * pairs["rivals"][:, None, None]
    rivalry, large_miss = emphasis
    errors = (_tempered(misses, large_miss) + rivalry * _tempered(apart, large_miss)) * possible
    _backward(family, layers, gradients, boards, inputs, errors.reshape(-1, OUTCOMES))
    return float(np.abs(money_equity(misses) + 1).mean())


def _tempered(misses: Array, large_miss: float) -> Array:
    size = np.sqrt(np.square(misses) @ np.array([4, 1, 1, 1, 1], np.float32))
    tempered: Array = misses / np.hypot(1, size / large_miss)[..., None]
    return tempered


def fit_choices(
    layers: list[Array], gradients: list[Array], choices: Array, family: Family = HITTING
) -> float:
    """The small net's objective. Its error is what its favourite play loses on average."""
    boards, plays, behind = (np.ascontiguousarray(choices[x]) for x in ("board", "plays", "behind"))
    features = np.hstack([described(boards, family)[0], choices["terms"]])
    (*inputs, attention), sums = _forward(family, layers, boards, features)
    liking = np.exp(-np.minimum(behind / _TEMPERATURE, 20)) * np.isfinite(behind)
    liking /= liking.sum(axis=1, keepdims=True)
    scores = np.full_like(behind, -np.inf)
    errors = gradients[0], np.zeros_like(sums), np.zeros_like(attention)
    scratch = np.empty((PLAYS_IN_A_CHOICE, sums.shape[1]), np.float32)
    values = layers[0], sums, attention
    compare_plays(scores, errors, values, boards, plays, liking, scratch, family.checker_inputs)
    _backward(family, layers, gradients, boards, inputs, errors[2], errors[1])
    return float(behind[np.arange(len(behind)), scores.argmax(axis=1)].mean())


def _forward(
    family: Family, layers: list[Array], boards: Array, features: Array
) -> tuple[list[Array], Array]:
    """Each layer's inputs and then the net's outputs; and the first layer before its ReLU."""
    first = features @ layers[0][family.board_inputs : -1]
    first += layers[0][-1]
    add_checker_rows(first, boards, layers[0], family.checker_inputs)
    values, sums = [features], first
    for weights in layers[1:]:
        values.append(np.maximum(sums, 0))
        sums = values[-1] @ weights[:-1]
        sums += weights[-1]
    return [*values, sums], first


def _backward(
    family: Family,
    layers: list[Array],
    gradients: list[Array],
    boards: Array,
    inputs: list[Array],
    errors: Array,
    first_errors: Array | None = None,
) -> None:
    """Add to `gradients` for the outputs' errors, and any that reach the first layer directly."""
    for depth in reversed(range(len(layers))):
        if depth == 0 and first_errors is not None:
            errors += first_errors
        dense = gradients[depth][-1 - inputs[depth].shape[1] :]
        dense[:-1] += inputs[depth].T @ errors
        dense[-1] += errors.sum(axis=0)
        if depth:
            errors = errors @ layers[depth][:-1].T
            errors *= inputs[depth] > 0
    add_checker_gradients(gradients[0], boards, errors, family.checker_inputs)
