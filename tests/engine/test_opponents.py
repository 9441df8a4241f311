import pytest

from tavla import Engine, Match, Position, Rules, TavlaError
from tavla.engine.opponents import STRENGTHS, choose_action
from tavla.rules import (
    VARIANTS,
    Accept,
    Beaver,
    Double,
    Pass,
    Refuse,
    Resign,
    SetUp,
    StartGame,
    Take,
    seeded_dice,
)


def set_up(mover, opponent, *actions, **rules):
    position = Position.from_points(mover, opponent)
    return Match(Rules(**rules), [StartGame(), SetUp(0, position), *actions])


def game_of(strength, rules):
    match, dice = Match(rules), seeded_dice(1)
    while match.result is None:
        action = choose_action(match, strength)
        match = match.apply(action) if action else match.roll(next(dice))
    return match


@pytest.mark.parametrize("name", VARIANTS)
def test_the_computer_finishes_a_game_of_every_variant_the_same_way_twice(name):
    assert game_of("casual", Rules(name, 3)) == game_of("casual", Rules(name, 3))


def test_the_expert_keeps_trying_against_a_player_who_could_cash():
    position = Position.from_id("7c3GAAC23YADAg")
    match = Match(Rules(), [StartGame(), SetUp(0, position)])
    for dice in [(4, 3), (5, 2), (6, 1), (3, 2), (2, 2)]:
        played = match.roll(dice)
        result = played.apply(choose_action(played, "expert")).position
        ranked = Engine().rank_plays(position, dice, "0-ply", cubeful=False)
        assert result in [p.play.result for p in ranked if p.equity > ranked[0].equity - 0.05]


def test_a_beginner_errs_but_never_absurdly():
    engine, losses = Engine(), []
    for before, _, after in game_of("beginner", Rules(cube=False)).history():
        if before.dice and after.last_play.steps:
            ranked = engine.rank_plays(before.position, before.dice, "0-ply", cubeful=False)
            played = next(p for p in ranked if p.play.result == after.last_play.result)
            losses.append(ranked[0].equity - played.equity)
    assert 0.05 < max(losses) < 0.6


@pytest.mark.parametrize("strength", STRENGTHS)
def test_everyone_takes_a_premature_double_and_passes_a_hopeless_one(strength):
    assert choose_action(set_up({6: 4}, {2: 4}, Double(0)), strength) == Take(1)
    assert choose_action(set_up({1: 2}, {6: 4}, Double(0)), strength) == Pass(1)


def test_a_wrong_beaver_is_raccooned_where_that_is_played():
    beavered = {6: 1}, {1: 1}, Double(0), Beaver(1)
    assert choose_action(set_up(*beavered, beavers=True), "master") == Take(0)
    assert choose_action(set_up(*beavered, beavers=True, raccoons=True), "master") == Beaver(0)


def test_a_resignation_is_accepted_only_if_it_is_enough():
    gammoned = {13: 5, 6: 10}, {1: 2}
    assert choose_action(set_up(*gammoned, Resign(0, 1)), "beginner") == Refuse(1)
    assert choose_action(set_up(*gammoned, Resign(0, 2)), "beginner") == Accept(1)
    assert choose_action(set_up(*gammoned, Resign(0, 1), length=1), "beginner") == Accept(1)


@pytest.mark.parametrize(("seconds", "level"), [(None, "best"), (0.25, "best"), (0.01, "2-ply")])
def test_a_hurried_master_begins_no_rollout(monkeypatch, seconds, level):
    levels = []
    monkeypatch.setattr(Engine, "best_play", lambda *question, **_: levels.append(question[3]))
    choose_action(Match().roll((4, 3)), "master", seconds)
    assert levels[-1] == level  # a new engine asks some questions of its own first


def test_an_unknown_strength_names_the_known_ones():
    with pytest.raises(TavlaError, match="beginner"):
        choose_action(Match(), "godlike")
