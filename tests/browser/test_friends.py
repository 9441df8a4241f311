"""Two people, each in a browser of their own."""

import re
from contextlib import ExitStack

from playwright.sync_api import expect

from benchmarks.crowd import next_action
from tavla.rules import seeded_dice
from tavla.web.app import create_app
from tavla.web.server import running
from tests.browser.board import button
from tests.browser.chromium import assert_accessible, assert_no_scrolling
from tests.browser.game import state_of
from tests.web.players import first_play

MARKUP = "<img src=x onerror=alert(1)>"
LOST = "Connection lost"


def box(page, name):
    return page.get_by_role("textbox", name=name, exact=True)


def invite(host):
    button(host, "Play a friend").click()
    return box(host, "Invitation link").input_value()


def take_turn(pages):
    """Whoever is on roll makes the first legal play. False once the match is over."""
    state = state_of(pages[0])
    if state["phase"] == "over":
        return False
    page = pages[state["turn"]]
    if state["phase"] == "roll":
        with page.expect_response("**/actions"):
            button(page, "Roll").click()
    state = state_of(page)
    if state["graph"] and (steps := next_action(state)["steps"]):
        expect(page.locator("#headline")).to_contain_text("Your move")
        box(page, "Type a move").fill(" ".join(f"{start}/{end}" for start, end in steps))
        box(page, "Type a move").press("Enter")
        button(page, "Done").click()
    while state["graph"] and state_of(page)["number"] == state["number"]:
        page.wait_for_timeout(20)
    return True


def test_friends_finish_a_match_through_a_lost_connection_and_a_restart(
    open_page, console_errors, tmp_path
):
    dice = seeded_dice(30)  # A short game, which the host begins.

    def server(port=0):
        app = create_app(tmp_path, shared=True, throw=lambda _: next(dice), computer=first_play)
        return running(app, port)

    with ExitStack() as serving:
        address = serving.enter_context(server())
        host = open_page(address, settings={"newMatch": {"game": "hypergammon", "length": "1"}})
        friend = open_page(invite(host))
        box(friend, "Your name, if you like").fill("Emir")
        button(friend, "Join").click()
        pages, presence = [host, friend], host.locator("#far .presence")
        expect(presence).to_have_text("online")
        expect(box(host, "Invitation link")).to_be_hidden()
        expect(host.locator("#headline")).to_contain_text("Your move")

        friend.context.set_offline(True)
        expect(friend.get_by_text(LOST)).to_be_visible()
        assert take_turn(pages)
        friend.context.set_offline(False)
        assert take_turn(pages)

        serving.close()
        for page in pages:
            expect(page.get_by_text(LOST)).to_be_visible()
        serving.enter_context(server(int(address.rpartition(":")[2])))
        while take_turn(pages):
            pass

        winner = state_of(host)["winner"]
        expect(pages[winner].get_by_role("heading", name="You win the match")).to_be_visible()
        expect(pages[1 - winner].get_by_role("heading", name="wins the match")).to_be_visible()
        finished = host.url
        button(host, "Rematch").click()
        friend.get_by_role("link", name="A rematch is waiting").click()
        expect(friend.locator("#far .presence")).to_have_text("online")
        assert host.url == friend.url != finished

        friend.close()
        expect(presence).to_have_text("away")
        host.close()
    console_errors[:] = [error for error in console_errors if not re.search("net::ERR_", error)]


def test_clocks_chat_a_spectator_and_a_change_of_device_on_phones(serve, open_page):
    terms = {"newMatch": {"name": MARKUP, "length": "3", "friendClock": "tournament"}}
    host = open_page(serve("31", shared=True), "small", terms)
    friend = open_page(invite(host), "phone")
    assert host.get_by_alt_text("QR code").evaluate("image => image.decode().then(() => true)")
    expect(friend.get_by_role("heading", level=1)).to_have_text(f"{MARKUP} invites you to play")
    for page in (host, friend):
        assert_accessible(page)
    button(friend, "Join").click()
    expect(friend.locator("#far .clock")).to_have_text(re.compile(r"6:00\+\d+|5:\d\d"))
    expect(friend.locator("#near .clock")).to_have_text("6:00")
    assert_no_scrolling(host)
    for plate in host.locator(".plate").all():
        assert plate.evaluate("plate => plate.scrollWidth <= plate.clientWidth")

    button(host, "Chat").click()
    box(host, "Message").fill(MARKUP)
    box(host, "Message").press("Enter")
    expect(button(friend, "Chat")).to_have_attribute("data-unread", "1")
    button(friend, "Chat").click()
    expect(friend.get_by_role("log", name="Messages")).to_have_text(MARKUP * 2)
    assert_accessible(friend)

    button(friend, "Invite spectators").click()
    third = open_page(box(friend, "Spectator link").input_value(), "phone")
    button(third, "Watch").click()
    expect(host.get_by_text("1 spectator")).to_be_visible()

    button(host, "Change device").click()
    third.goto(box(host, "Private link").input_value())
    button(third, "Join").click()
    expect(third.locator("#headline")).to_contain_text("Your move: 3-1")
    expect(host.locator("#headline")).to_contain_text("Waiting for")
