"""The course of a match: the cube, resigning, the result, and what the page does by itself."""

import re

from playwright.sync_api import expect

from tests.browser.board import button, tap
from tests.browser.game import (
    LARGE_ROLLS,
    Mouse,
    doubler,
    expect_dice,
    expect_on,
    expect_said,
    play_on,
    plays_of,
    position,
    press,
    state_of,
    wait_for,
    wait_for_engine,
)
from tests.web.players import LAST_CHECKER, MIDDLE_GAME

NO_SKIPPING = {"skipClosedOut": False}


def test_a_match_against_the_engine_from_play_to_rematch(serve, open_page):
    page = open_page(serve(LARGE_ROLLS, computer=None), "phone", NO_SKIPPING)
    page.get_by_label("Match length").select_option("Match to 2")
    page.get_by_label("Strength of the computer").select_option("Beginner")
    press(page, "Play")
    page.wait_for_url(re.compile("/match"))
    wait_for_engine(page)

    state = play_on(Mouse(page), until=lambda state: state["phase"] == "over")

    headline = "You win the match" if state["winner"] == 0 else "Computer wins the match"
    expect(page.get_by_role("heading", name=headline)).to_be_visible()
    assert max(state["score"]) >= 2
    expect(page.locator("#result-score b")).to_have_text([str(each) for each in state["score"]])
    press(page, "Rematch")
    page.wait_for_url(lambda url: state["id"] not in url)
    expect(page.locator(".score b")).to_have_text(["0", "0"])


def test_the_cube_is_turned_and_answered_away_from_roll(open_match):
    page = open_match("65 21", {"position": MIDDLE_GAME, "length": 11}, doubler, size="phone")
    roll = button(page, "Roll").bounding_box()
    expect(button(page, "Double")).to_have_accessible_description("to 2")
    press(page, "Double", "Roll")
    expect(page.locator(".cube")).to_have_text("2")
    tap(page, 13, 13)
    press(page, "Done")

    expect_said(page, "Computer doubles to 4.")
    expect(button(page, "Take")).to_have_accessible_description("play for 4")
    expect(button(page, "Pass")).to_have_accessible_description("lose 2")
    for name in ("Take", "Pass"):
        box = button(page, name).bounding_box()
        assert box["x"] + box["width"] <= roll["x"]
    page.keyboard.press("Space")
    page.keyboard.press("Enter")
    press(page, "Pass")
    expect(page.locator("#result")).to_contain_text("Double passed · 2 points")
    assert state_of(page)["score"] == [0, 2]


def test_a_gammon_leads_to_the_crawford_game_which_is_resigned(open_match):
    page = open_match("21 31", {"position": LAST_CHECKER, "length": 3})
    press(page, "Roll")
    tap(page, 1)
    press(page, "Done")
    expect(page.locator("#result")).to_contain_text("Gammon · 2 points")
    press(page, "Next game")
    expect(page.locator("#crawford")).to_be_visible()
    expect_on(page, 6, "5 white")

    press(page, "Menu", "Resign", "Gammon · 2 points")
    expect(page.locator("#result")).to_contain_text("By resignation")
    assert state_of(page)["score"] == [2, 2]


def test_two_at_one_device_take_turns_and_the_numbers_follow(open_match):
    rules = {"early_roll": "stands"}
    page = open_match("31 65 42", {"opponent": "local", "name": "<b>Ayşe", "house_rules": rules})
    expect_said(page, "<b>Ayşe to play: 3-1")
    expect(page.locator(".numbers text").first).to_have_text("1")
    tap(page, 8, 6)
    press(page, "Done", "Roll")
    expect_said(page, "Black to play: 6-5")
    expect(page.locator(".numbers text").first).to_have_text("24")
    tap(page, 24)
    press(page, "Next player rolls")
    expect_said(page, "<b>Ayşe to play: 4-2")
    expect_on(page, 7, "1 black")


def test_either_side_resigns_at_one_device_and_a_half_made_play_outlasts_the_offer(open_match):
    page = open_match("31", {"opponent": "local"})
    tap(page, 8)
    press(page, "Menu", "Resign")
    page.get_by_role("group", name="Black resigns").get_by_text("Single game").click()
    expect_said(page, "Black offers to resign.")
    press(page, "Refuse")
    expect_dice(page, "3 used, 1 fresh")
    tap(page, 6)
    press(page, "Done")
    wait_for(page, lambda _: plays_of(page) == ["8/5 6/5"])


def test_a_session_is_ended_from_the_menu_and_its_card_is_about_the_session(open_match):
    page = open_match("21 31", {"position": LAST_CHECKER, "length": 0})
    card = page.locator("#result")
    press(page, "Roll")
    tap(page, 1)
    press(page, "Done", "Next game")
    expect_said(page, "Your move: 3-1")
    press(page, "Menu", "End the session")
    expect(page.get_by_text("A session ends between games.")).to_be_visible()
    press(page, "Resign this game", "Single game · 1 point")
    expect(card).to_contain_text("Computer wins the game")
    press(page, "Close", "End the session")
    expect(page.locator("#result-title")).to_have_text("You win the session")
    expect(page.locator("#result-detail")).to_have_text("After 2 games")


def test_the_dialog_that_ends_a_session_follows_a_game_that_begins(open_match):
    page = open_match("21 31", {"position": LAST_CHECKER, "length": 0})
    press(page, "Roll")
    tap(page, 1)
    press(page, "Done")
    expect(button(page, "Next game")).to_be_visible()
    press(page, "Menu")
    page.locator("[data-command=end]").click()
    dialog = page.get_by_role("dialog", name="End the session")
    expect(dialog).to_contain_text("The score stands as it is.")
    # As if it had been pressed just before, and the answer came late.
    page.locator("#result").get_by_text("Next game").dispatch_event("click")
    expect(dialog).to_contain_text("A session ends between games.")
    expect(dialog.get_by_role("button", name="Resign this game")).to_be_visible()


def test_a_lost_game_may_be_ended_early_or_played_on(open_match):
    page = open_match("", {"position": position({6: 14}, {1: 1})})
    expect_said(page, "This game can no longer be won.")
    expect(button(page, "Roll")).to_be_visible()
    press(page, "End now")
    expect(page.locator("#result")).to_contain_text("Computer wins the game")


def test_a_roll_that_cannot_be_played_passes_by_itself_and_is_told(open_match):
    page = open_match("66 21", {"position": position({25: 1, 6: 14}, {6: 15})})
    press(page, "Roll")
    expect(page.locator("#sheet tbody td")).to_contain_text(["66 no move", "21"])
    expect_said(page, "You cannot play 6-6.")


def test_rolls_and_forced_plays_are_made_if_wished(open_match):
    match = {"position": position({13: 1}, {6: 15}), "house_rules": {"cube": False}}
    page = open_match("21 21 " * 4, match, settings={"autoRoll": True, "autoForced": True})
    wait_for(page, lambda state: state["number"] > 8)
    assert plays_of(page)[:2] == ["13/10", "10/7"]


def test_the_computer_s_play_stays_marked_and_a_reload_keeps_the_dice(open_match):
    page = open_match("13 64", settings={"speed": "fast", "sound": True, "rollNames": True})
    button(page, "Roll").wait_for()
    expect_said(page, "Computer played 3-1 (se yek)")
    expect(page.locator(".arrived")).not_to_have_count(0)
    press(page, "Roll")
    expect_said(page, "Your move: 6-4 (şeş cihar)")
    page.reload()
    expect_dice(page, "6 fresh, 4 fresh")
    expect(page.locator("#sheet")).to_contain_text(plays_of(page, seat=1)[0])
