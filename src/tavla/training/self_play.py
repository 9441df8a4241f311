"""Games of a net against itself, many in step, turned into examples for both of its halves."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from tavla.engine.judge import Judge
from tavla.engine.layout import (
    HOME,
    OUTCOMES,
    ROLL_ODDS,
    ROLLS,
    SIDE,
    SLOTS,
    Array,
    flip_chances,
    for_mover,
    game_over,
    money_equity,
)
from tavla.training.choices import choices_on
from tavla.training.objectives import PAIR
from tavla.training.starts import starting_boards

_MAX_TURNS = 300  # an untrained net can go on for ever
_RIVAL_GAP = 0.2  # a play further behind than this is not worth a look-ahead
_PATIENCE = 6  # turns that a game goes on without a board that is wanted
_CARELESS_SHARE, _CARELESS_TURNS, _CARELESS_PLAYS = 0.25, 60, 8


@dataclass(frozen=True)
class Method:
    """How targets are made.

    A position's target is its value one turn later, plus `trace` times the amount by which the
    next position's own target corrected the net: TD(lambda). With `averaged`, "one turn later" is
    the mean over all 21 rolls, so no luck is left in the target.
    """

    averaged: bool
    trace: float
    candidates: int  # how many plays of a roll the large net sees
    temperature: float  # in equity: how far behind a play may be and still get chosen
    rivals: float = 1  # the share of plays whose rival is valued
    choices: int = 1  # the small net learns from one turn in so many


class Round(NamedTuple):
    pairs: Array  # for the large net
    choices: Array  # for the small one
    turns: int


class _Turn(NamedTuple):
    games: Array
    boards: Array
    wanted: Array
    guesses: Array
    ahead: Array  # the value one turn later
    again: Array
    has_rival: Array
    rivals: Array
    rivals_ahead: Array


def look_ahead(judge: Judge, boards: Array) -> Array:
    """Chances at 1-ply."""
    turns = judge.take_turns(boards)
    return (ROLL_ODDS @ for_mover(turns.chances[:, :, 0], turns.again)).astype(np.float32)


def needs_net(judge: Judge, boards: Array) -> Array:
    outside = boards[:, HOME + 1 : SIDE].any(axis=1) | boards[:, SIDE + HOME + 1 :].any(axis=1)
    needs: Array = ~game_over(boards) & (outside | (len(judge.tables.one_sided) == 0))
    return needs


def _begin_carelessly(judge: Judge, boards: Array, rng: np.random.Generator) -> None:
    """Take each game a random way on by poor plays, to where people go and the net does not."""
    lengths = rng.integers(_CARELESS_TURNS, size=len(boards))
    for turn in range(lengths.max(initial=0)):
        games = np.flatnonzero(lengths > turn)
        dice = ROLLS[rng.choice(len(ROLLS), len(games), p=ROLL_ODDS)]
        turns = judge.take_turns(
            boards[games], dice, sieve=(_CARELESS_PLAYS, np.inf), keep=_CARELESS_PLAYS
        )
        chosen = rng.integers(_CARELESS_PLAYS, size=len(games))
        boards[games] = turns.boards[np.arange(len(games)), 0, chosen]


def play_round(judge: Judge, method: Method, count: int, rng: np.random.Generator) -> Round:
    boards = starting_boards(judge.variant, count, int(rng.integers(2**63)))
    if judge.variant.family != "hitting":
        _begin_carelessly(judge, boards[: round(_CARELESS_SHARE * count)], rng)
    pairs, met = play_games(judge, method, boards, rng)
    return Round(pairs, choices_on(judge, met[:: method.choices], rng), len(met))


def play_games(
    judge: Judge,
    method: Method,
    boards: Array,
    rng: np.random.Generator,
    want: Callable[[Array], Array] = lambda boards: np.ones(len(boards), bool),
) -> tuple[Array, Array]:
    """Examples for a large net, from the boards that it should `want`; and all that were met."""
    count = len(boards)
    games, guesses = np.arange(count), judge.chances(boards)
    rivals, has_rival = boards, np.zeros(count, bool)
    waited = np.zeros(count, int)
    history: list[_Turn] = []

    while len(history) < _MAX_TURNS:
        waited = np.where(want(boards), 0, waited + 1)
        going = needs_net(judge, boards) & (waited <= _PATIENCE)
        if not going.any():
            break
        games, boards, guesses, waited = games[going], boards[going], guesses[going], waited[going]
        wanted = waited == 0
        has_rival = wanted & (has_rival & needs_net(judge, rivals) & want(rivals))[going]
        rivals = rivals[going][has_rival]
        dice = ROLLS[rng.choice(len(ROLLS), len(games), p=ROLL_ODDS)]
        turns = judge.take_turns(
            boards, dice, sieve=(method.candidates, np.inf), keep=method.candidates
        )
        results, chances, again = (part[:, 0] for part in turns)
        seen = for_mover(chances, again[:, None])
        ahead = look_ahead(judge, boards) if method.averaged else seen[:, 0]
        rivalry = has_rival, rivals, look_ahead(judge, rivals)
        history.append(_Turn(games, boards, wanted, guesses, ahead, again, *rivalry))

        distinct = np.ones(results.shape[:2], bool)
        distinct[:, 1:] = (results[:, 1:] != results[:, :-1]).any(axis=2)
        behind = money_equity(seen[:, :1]) - money_equity(seen)
        appeal = np.where(distinct, method.temperature * rng.gumbel(size=behind.shape) - behind, -9)
        each = np.arange(len(games))
        chosen = appeal.argmax(axis=1)
        appeal = np.where(distinct, 0.03 * rng.gumbel(size=behind.shape) - behind, -9)
        appeal[each, chosen] = -9
        rival = appeal.argmax(axis=1)
        has_rival = (appeal[each, rival] > -_RIVAL_GAP) & (rng.random(len(each)) < method.rivals)
        boards, guesses, rivals = results[each, chosen], chances[each, chosen], results[each, rival]

    met = np.concatenate([turn.boards for turn in history])
    return _pairs(history, count, method.trace, rng), met


def _pairs(history: list[_Turn], count: int, trace: float, rng: np.random.Generator) -> Array:
    corrections = np.zeros((count, OUTCOMES), np.float32)
    paired, lone = [], []
    for turn in reversed(history):
        later = corrections[turn.games]
        flipped = flip_chances(later) - flip_chances(np.zeros_like(later))
        carried = trace * np.where(turn.again[:, None], later, flipped)
        targets = turn.ahead + carried
        corrections[turn.games] = targets - turn.guesses
        # A rival has no game of its own to learn from, so it borrows the correction.
        both = turn.has_rival
        paired.append(
            (
                np.stack([turn.boards[both], turn.rivals], axis=1),
                np.stack([targets[both], turn.rivals_ahead + carried[both]], axis=1),
            )
        )
        lone.append((turn.boards[turn.wanted & ~both], targets[turn.wanted & ~both]))

    boards, targets = (np.concatenate(parts) for parts in zip(*paired, strict=True))
    lone_boards, lone_targets = (np.concatenate(parts) for parts in zip(*lone, strict=True))
    order = rng.permutation(len(lone_boards))[: len(lone_boards) // 2 * 2]
    pairs = np.empty(len(boards) + len(order) // 2, PAIR)
    pairs["boards"] = np.concatenate([boards, lone_boards[order].reshape(-1, 2, SLOTS)])
    targets = np.concatenate([targets, lone_targets[order].reshape(-1, 2, OUTCOMES)])
    pairs["targets"], pairs["rivals"] = targets.clip(0, 1), np.arange(len(pairs)) < len(boards)
    return pairs
