"""The compiled parts of learning: the first layer, whose board inputs are nearly all zero."""

from tavla.engine.kernels.features import describe
from tavla.engine.kernels.jit import kernel
from tavla.engine.kernels.judge import apply_rules
from tavla.engine.layout import SLOTS, WIN, Array
from tavla.engine.net import CHECKER_INPUTS


@kernel
def describe_boards(boards: Array, features: Array, possible: Array) -> None:
    """Each board's features, and a 1 for each outcome that the rules leave open."""
    for i in range(len(boards)):
        describe(features[i], boards[i])
        possible[i] = 0.5
        apply_rules(possible[i], boards[i])
        for outcome in range(possible.shape[1]):
            possible[i, outcome] = outcome == WIN or possible[i, outcome] > 0


@kernel
def add_checker_rows(sums: Array, boards: Array, weights: Array) -> None:
    for i in range(len(boards)):
        total = sums[i]
        for slot in range(SLOTS):
            for k in range(boards[i, slot]):
                row = weights[CHECKER_INPUTS[slot, k]]
                for unit in range(len(total)):
                    total[unit] += row[unit]


@kernel
def add_checker_gradients(gradient: Array, boards: Array, errors: Array) -> None:
    for i in range(len(boards)):
        error = errors[i]
        for slot in range(SLOTS):
            for k in range(boards[i, slot]):
                row = gradient[CHECKER_INPUTS[slot, k]]
                for unit in range(len(error)):
                    row[unit] += error[unit]
