"""Using the board of any page as a player does. Places are in the numbering of the mover."""

OFF, BAR, WAITING = 0, 25, 26


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def place(page, number):
    """Its `aria-label` says what is there: "Point 6: 5 white checkers"."""
    return page.get_by_role("group", name="Board", exact=True).locator(f'[data-place="{number}"]')


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def spot(page, number):
    """Where to press for a place, once the board takes input. Dice may lie on a point's tip."""
    return centre(page.locator(f'[data-place="{number}"][role=button]'))


def tap(page, *numbers):
    for number in numbers:
        page.mouse.click(*spot(page, number))


def drag(page, start, end):
    page.mouse.move(*spot(page, start))
    page.mouse.down()
    page.mouse.move(*spot(page, end), steps=3)
    page.mouse.up()
