"""The match page at every size, in light and dark."""

from playwright.sync_api import expect

from tests.browser.board import button, tap
from tests.browser.chromium import SIZES, assert_accessible, assert_no_scrolling, viewport
from tests.browser.game import doubler, press

IN_VIEW = "#table :is(.board, .plate, #length, #talk, #actions button, .game-bar button)"
MEASURE = """async (selector) => {
    await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
    return [...document.querySelectorAll(selector)].filter((each) => each.checkVisibility())
        .map((each) => ({ ...each.getBoundingClientRect().toJSON(), tag: each.localName,
            name: each.id || each.dataset.action || each.className,
            clipped: each.localName === "button" && each.scrollWidth > each.clientWidth }));
}"""

NOTE_ANIMATIONS = """() => {
    window.durations = [];
    Element.prototype.animate = (_keyframes, { duration }) => durations.push(duration);
}"""


def overlap(one, other):
    across = min(one["right"], other["right"]) - max(one["left"], other["left"])
    down = min(one["bottom"], other["bottom"]) - max(one["top"], other["top"])
    return min(across, down) > 1


def assert_fits_every_size(page):
    for size, (width, height) in SIZES.items():
        page.set_viewport_size(viewport(size))
        boxes = page.evaluate(MEASURE, IN_VIEW)
        assert_no_scrolling(page)
        for index, box in enumerate(boxes):
            where = f"{box['name']} at {size}"
            assert min(box["left"], box["top"], width - box["right"], height - box["bottom"]) >= 0
            assert not any(overlap(box, other) for other in boxes[:index]), where
            assert not box["clipped"], where
            assert box["tag"] != "button" or min(box["width"], box["height"]) >= 44, where
        board = next(box for box in boxes if box["name"] == "board")
        assert board["width"] * board["height"] > 0.55 * width * height, size


def test_everything_is_in_view_at_every_size(open_match):
    match = {"name": "W" * 100, "length": 0, "house_rules": {"beavers": True}}
    page = open_match("31 64", match, doubler)
    tap(page, 5)
    button(page, "Done").wait_for()
    assert_fits_every_size(page)
    assert_accessible(page)

    press(page, "Done")
    button(page, "Beaver").wait_for()
    assert_fits_every_size(page)
    page.emulate_media(color_scheme="dark")
    press(page, "Pass")
    button(page, "Next game").wait_for()
    assert_accessible(page)


def test_checkers_travel_unless_motion_is_reduced(open_match):
    page = open_match("31", settings={"speed": "normal"})
    button(page, "Swap dice").wait_for()
    page.evaluate(NOTE_ANIMATIONS)
    tap(page, 24)
    assert page.evaluate("durations.splice(0)") == [200]
    page.emulate_media(reduced_motion="reduce")
    tap(page, 24)
    button(page, "Done").wait_for()
    assert page.evaluate("durations") == []


def test_settings_change_the_board_at_once_and_are_remembered(open_match):
    page = open_match("31", size="phone", color_scheme="dark")
    press(page, "Settings")
    for choice in ("High contrast", "Light", "Black"):
        page.get_by_role("radio", name=choice).check()
    for switch in ("Point numbers", "Pip counts"):
        page.get_by_role("checkbox", name=switch).uncheck()
    assert_accessible(page)
    for _ in range(2):
        expect(page.locator(".board")).to_have_attribute("data-theme", "contrast")
        expect(page.locator("html")).to_have_attribute("data-scheme", "light")
        expect(page.locator('[data-place="6"]')).to_have_accessible_name(
            "Point 6: 5 black checkers"
        )
        expect(page.locator(".numbers")).to_be_empty()
        expect(page.locator("#near")).not_to_contain_text("pips")
        page.reload()
