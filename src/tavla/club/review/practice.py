"""Trying a decision again, and the spaced schedule on which mistakes come back."""

import sqlite3
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import fsrs

from tavla.analysis import Decision
from tavla.analysis.verdicts import judge
from tavla.club.club import Club
from tavla.club.intents import move_for
from tavla.club.refusals import N_, RefusedError
from tavla.club.review.findings import problem_of
from tavla.club.review.positions import match_at, play_of
from tavla.club.review.requests import Answer
from tavla.club.review.reviewer import LEVEL
from tavla.club.visitor import Visitor
from tavla.rules import Rules
from tavla.store import cards

# A missed problem comes back once in the same sitting. Any sooner tests memory, not judgement.
_SOON = (timedelta(minutes=10),)
_SCHEDULER = fsrs.Scheduler(learning_steps=_SOON, relearning_steps=_SOON)


async def attempt(
    club: Club, visitor: Visitor, agreed: Rules, decision: Decision, answer: Answer
) -> Decision:
    """The decision as if `answer` had been given. Giving up leaves nothing chosen."""
    if answer.choice is None and answer.steps is None and answer.play is None:
        return replace(decision, choice="", chosen=None)
    if decision.type != "play":
        labels = [option.label for option in decision.options]
        if answer.choice not in labels:
            message = N_("The answer must be one of: %(choices)s.")
            raise RefusedError("bad_answer", message, choices=", ".join(sorted(labels)))
        return replace(decision, choice=answer.choice, chosen=labels.index(answer.choice))

    match = match_at(agreed, decision)
    play = match.apply(move_for(match, decision.player, answer)).last_play
    assert play
    for rank, option in enumerate(decision.options):
        if play_of(match, option).result == play.result:
            return replace(decision, choice=play.result.id, chosen=rank)
    unlisted = replace(decision, choice=play.result.id)
    return await club.think(
        visitor, lambda: judge(club.engines.get(agreed.variant), unlisted, LEVEL)
    )


def schedule(connection: sqlite3.Connection, library: str, tried: Decision, now: float) -> float:
    """When the problem comes back. A second try before it is due changes nothing."""
    problem, moment = problem_of(tried), datetime.fromtimestamp(now, UTC)
    stored = cards.find(connection, library, problem)
    card = fsrs.Card.from_json(stored) if stored else fsrs.Card(card_id=0, due=moment)
    if card.due <= moment:
        card, _ = _SCHEDULER.review_card(card, _recall(tried), moment)
        cards.save(connection, library, problem, card.due.timestamp(), card.to_json())
    return card.due.timestamp()


def _recall(tried: Decision) -> fsrs.Rating:
    if tried.chosen is None or tried.grade != "fine":
        return fsrs.Rating.Again
    return fsrs.Rating.Hard if tried.chosen else fsrs.Rating.Good
