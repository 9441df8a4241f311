"""The start screen."""

from playwright.sync_api import expect

from tests.browser.board import button, place
from tests.browser.chromium import assert_accessible, assert_no_scrolling
from tests.browser.game import expect_dice, press, state_of


def test_choices_are_remembered_and_a_match_is_continued(serve, open_page):
    address = serve("31 65")
    page = open_page(address, "small")
    expect(button(page, "Play")).to_be_in_viewport(ratio=1)
    page.get_by_label("Match length").select_option("Match to 11")
    page.get_by_role("radio", name="Cafe tavla").check()
    expect(page.locator("#rules-on")).to_have_text("No cube · No triple · Fresh opening roll")
    press(page, "Options")
    page.get_by_label("Your name").fill("Emir")
    page.get_by_role("checkbox", name="All-or-nothing doubles").check()
    expect(page.get_by_role("checkbox", name="Jacoby rule")).to_be_disabled()
    assert_accessible(page)
    press(page, "Save", "Play", "Roll")
    expect_dice(page, "6 fresh, 5 fresh")

    state = state_of(page)
    assert (state["length"], state["cube"], state["seats"][0]["name"]) == (5, None, "Emir")
    assert state["house_rules"]["all_or_nothing_doubles"]
    assert not state["house_rules"]["backgammons"]

    page.goto(address)
    expect(page.get_by_role("radio", name="Cafe tavla")).to_be_checked()
    expect(page.locator("#rules-on")).to_contain_text("All-or-nothing doubles")
    page.get_by_role("link", name="Continue").wait_for()
    assert_no_scrolling(page, vertical=False)
    assert_accessible(page)
    page.get_by_role("link", name="Continue").click()
    expect_dice(page, "6 fresh, 5 fresh")

    page.goto(address)
    press(page, "Delete")
    page.get_by_role("dialog").get_by_role("button", name="Delete").click()
    expect(page.get_by_role("link", name="Continue")).to_be_hidden()


def test_damaged_settings_fall_back_and_the_page_can_be_installed(serve, open_page):
    damaged = {"newMatch": {"game": "chess", "length": "99", "gone": 1}, "theme": 7}
    address = serve()
    page = open_page(address, settings=damaged, color_scheme="dark")
    expect(page.get_by_role("radio", name="Backgammon", exact=True)).to_be_checked()
    expect(page.get_by_label("Match length")).to_have_value("5")
    assert_accessible(page)

    manifest = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert not manifest["errors"]
    assert manifest["manifest"]["display"] == "kStandalone"
    assert all(page.request.get(icon["url"]).ok for icon in manifest["manifest"]["icons"])


def test_the_page_says_while_the_computer_warms_up(serve, open_page):
    page = open_page(serve())
    health = {"engine": "warming"}
    page.route("**/health", lambda route: route.fulfill(json=health))
    page.reload()
    expect(page.locator("#warming")).to_contain_text("warming up")
    expect(button(page, "Play")).to_be_enabled()
    health["engine"] = "ready"
    expect(page.locator("#warming")).to_be_empty()


def test_a_pasted_xgid_opens_the_editor(serve, open_page):
    page = open_page(serve())
    expect(button(page, "Play")).to_be_enabled()
    paste = """(text) => {
        const clipboardData = new DataTransfer();
        clipboardData.setData("text", text);
        dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
    }"""
    page.evaluate(paste, "What now?\nXGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:5:10\nThanks")
    page.wait_for_url("**/position?id=XGID*")
    expect(place(page, 6)).to_have_accessible_name("Point 6: 5 white checkers")
