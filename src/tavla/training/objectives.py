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
from tavla.engine.net import heads_of
from tavla.training.kernels import (
    add_checker_gradients,
    add_checker_rows,
    compare_plays,
    describe_boards,
    mark_kinds,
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


class _Emphasis(NamedTuple):
    """Which errors of the large net count most."""

    # A play is chosen by the difference between two positions, so for rivals an error in that
    # difference counts so many times over on top of the cross-entropy of each.
    rivalry: float
    # In equity. Beyond it the pull of an error stops growing, so that odd positions do not rule.
    large_miss: float


_ON_PLAYS = _Emphasis(rivalry=4, large_miss=0.03)
# In slow games misses are large as a rule, and the cube needs the equity itself to be right.
_ON_VALUES = _Emphasis(rivalry=2, large_miss=0.08)

# A target of exactly 0 or 1 is never reached, and would pull the weights outwards for ever.
_LEAST = 1e-6
# A squared unit that is barely on says little, yet costs the kernels a row. This pulls it off.
_THRIFT = 1.5e-6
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
    slow: bool = False,
    bend: float = 0,
) -> float:
    """A large net's objective. Its error is the mean miss in points a game."""
    boards = np.ascontiguousarray(pairs["boards"]).reshape(-1, SLOTS)
    heads = heads_of(layers)
    order, shares = _by_head(boards, len(heads), slow)
    boards, back = boards[order], order.argsort()
    features, possible = described(boards, family)
    units, slopes = _bent(_first_sums(family, layers[0], boards, features), bend)
    passes = [_forward(head, units[share]) for head, share in zip(heads, shares, strict=True)]

    sums = np.concatenate([each[-1] for each in passes])[back].reshape(-1, 2, OUTCOMES)
    possible = possible[back].reshape(-1, 2, OUTCOMES)
    guesses = 1 / (1 + np.exp(-sums.clip(-20, 20)))
    misses = (guesses - pairs["targets"].clip(_LEAST, 1 - _LEAST)) * possible
    apart = (misses - misses[:, ::-1]) * pairs["rivals"][:, None, None]
    rivalry, large_miss = _ON_VALUES if slow else _ON_PLAYS
    errors = (_tempered(misses, large_miss) + rivalry * _tempered(apart, large_miss)) * possible
    errors = errors.reshape(-1, OUTCOMES)[order]

    first_errors = np.empty_like(units)
    each_head = zip(heads, heads_of(gradients), passes, shares, strict=True)
    for head, head_gradients, values, share in each_head:
        first_errors[share] = _backward(head, head_gradients, values, errors[share]) * slopes[share]
    if bend:
        first_errors += np.float32(bend * _THRIFT) * (slopes > 0)
    _add_first_gradient(family, gradients[0], boards, features, first_errors)
    return float(np.abs(money_equity(misses) + 1).mean())


def heads_for(boards: Array, heads: int, slow: bool) -> Array:
    """Which of a large net's heads values each board."""
    kinds = np.zeros(len(boards), np.int64)
    if heads > 1:
        mark_kinds(kinds, boards, slow)
    return kinds


def _by_head(boards: Array, heads: int, slow: bool) -> tuple[Array, list[slice]]:
    """An order that brings the boards of each head together, and where in it they are."""
    kinds = heads_for(boards, heads, slow)
    ends = np.bincount(kinds, minlength=heads).cumsum()
    return kinds.argsort(kind="stable"), list(map(slice, [0, *ends], ends))


def _bent(sums: Array, bend: float) -> tuple[Array, Array]:
    """A first layer's units, as `kernels.nets` bends them, and their slopes."""
    units, on = np.maximum(sums, 0), sums > 0
    if not bend:
        return units, on
    return units * (1 - bend + bend / 2 * units), np.float32(1 - bend) * on + bend * units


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
    sums = _first_sums(family, layers[0], boards, features)
    inputs = _forward(layers[1:], np.maximum(sums, 0))
    attention = inputs[-1]
    liking = np.exp(-np.minimum(behind / _TEMPERATURE, 20)) * np.isfinite(behind)
    liking /= liking.sum(axis=1, keepdims=True)
    scores = np.full_like(behind, -np.inf)
    errors = gradients[0], np.zeros_like(sums), np.zeros_like(attention)
    scratch = np.empty((PLAYS_IN_A_CHOICE, sums.shape[1]), np.float32)
    values = layers[0], sums, attention
    compare_plays(scores, errors, values, boards, plays, liking, scratch, family.checker_inputs)
    first_errors = errors[1] + _backward(layers[1:], gradients[1:], inputs, errors[2]) * (sums > 0)
    _add_first_gradient(family, gradients[0], boards, features, first_errors)
    return float(behind[np.arange(len(behind)), scores.argmax(axis=1)].mean())


def _first_sums(family: Family, layer: Array, boards: Array, features: Array) -> Array:
    sums: Array = features @ layer[family.board_inputs : -1]
    sums += layer[-1]
    add_checker_rows(sums, boards, layer, family.checker_inputs)
    return sums


def _add_first_gradient(
    family: Family, gradient: Array, boards: Array, features: Array, errors: Array
) -> None:
    _add_gradient(gradient[family.board_inputs :], features, errors)
    add_checker_gradients(gradient, boards, errors, family.checker_inputs)


def _add_gradient(gradient: Array, inputs: Array, errors: Array) -> None:
    gradient[:-1] += inputs.T @ errors
    gradient[-1] += errors.sum(axis=0)


def _forward(layers: list[Array], units: Array) -> list[Array]:
    """The inputs of each layer after the first, and then the net's outputs."""
    values = [units]
    for layer in layers:
        sums = values[-1] @ layer[:-1]
        sums += layer[-1]
        values.append(sums if layer is layers[-1] else np.maximum(sums, 0))
    return values


def _backward(
    layers: list[Array], gradients: list[Array], values: list[Array], errors: Array
) -> Array:
    """Add to those layers' `gradients` for the outputs' errors. Returns the errors of `units`."""
    for depth in reversed(range(len(layers))):
        _add_gradient(gradients[depth], values[depth], errors)
        errors = errors @ layers[depth][:-1].T
        if depth:
            errors *= values[depth] > 0
    return errors
