"""How soon a tap shows on the board, and how much the match page transfers.

Run as `python -m benchmarks.browser [--taps 20]`. A phone-sized Chromium, without a graphics
card, plays with sound and animation on. A tap is timed from the finger's release to the end of
the frame that shows it. Beside it stands the least that this can take: a tap that only changes
the colour of an empty page. A finger rests on the glass for a moment, but a test's tap takes no
time, and so its release also waits for the browser to deal with the press; both are timed.
"""

import argparse
import statistics
import tempfile
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, Page

from tavla.rules import scripted_dice
from tavla.web.app import create_app
from tavla.web.server import running
from tests.browser.chromium import launched, viewport

SLOWDOWN = 4
PRESSES = {"a finger's 80 ms": 80, "an instant": 0}
EMPTY_PAGE = "<body onpointerup='this.style.opacity = Math.random()' style='height: 90vh'>Tap"
# A message posted during an animation frame arrives once that frame has been painted.
STOPWATCH = """() => {
    window.waits = [];
    addEventListener("pointerup", ({ timeStamp }) => requestAnimationFrame(() => {
        const channel = new MessageChannel();
        channel.port1.onmessage = () => waits.push(performance.now() - timeStamp);
        channel.port2.postMessage(0);
    }));
}"""


def phone(browser: Browser) -> Page:
    return browser.new_page(
        viewport=viewport("phone"), device_scale_factor=2, has_touch=True, is_mobile=True
    )


def open_match(page: Page, address: str) -> list[int]:
    """Open a new match with an empty cache, and give the bytes of each response."""
    sizes: list[int] = []

    def note(response: dict[str, Any]) -> None:
        sizes.append(int(response["encodedDataLength"]))

    network = page.context.new_cdp_session(page)
    network.on("Network.loadingFinished", note)
    network.send("Network.enable")
    match = page.request.post(f"{address}/api/matches", data={"opponent": "local"}).json()
    page.goto(f"{address}/match/{match['id']}")
    page.get_by_role("button", name="Point 24").wait_for()
    page.wait_for_load_state("networkidle")
    network.send("Network.disable")
    return sizes


def time_taps(page: Page, target: str, taps: int, press: int) -> list[float]:
    box = page.locator(target).bounding_box()
    assert box
    processor = page.context.new_cdp_session(page)
    processor.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
    spot = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
    for _ in range(taps):
        if press:
            processor.send(
                "Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [spot]}
            )
            page.wait_for_timeout(press)
            processor.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        else:
            page.touchscreen.tap(**spot)
        page.wait_for_timeout(300)
        page.keyboard.press("u")
        page.wait_for_timeout(300)
    processor.send("Emulation.setCPUThrottlingRate", {"rate": 1})
    waits: list[float] = page.evaluate("waits.splice(0)")
    return waits


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--taps", type=int, default=20)
    taps = parser.parse_args().taps
    dice = scripted_dice("31")
    with tempfile.TemporaryDirectory() as folder, launched() as browser:
        app = create_app(Path(folder), throw=lambda _: next(dice), computer=lambda *_: None)
        with running(app) as address:
            board, empty = phone(browser), phone(browser)
            sizes = open_match(board, address)
            empty.set_content(EMPTY_PAGE)
            print(f"The match page: {sum(sizes) / 1000:.0f} KB in {len(sizes)} responses\n")
            print(f"{f'A tap shows at {SLOWDOWN}x slowdown, in ms':<40}{'median':>8}{'slowest':>9}")
            pages = {"Tavla": (board, '[data-place="24"]'), "empty page": (empty, "body")}
            for name, (page, target) in pages.items():
                page.evaluate(STOPWATCH)
                for length, press in PRESSES.items():
                    waits = time_taps(page, target, taps, press)
                    label = f"{name}, pressed for {length}"
                    print(f"{label:<40}{statistics.median(waits):8.1f}{max(waits):9.1f}")
                page.close()


if __name__ == "__main__":
    main()
