"""Films the README's animation: a round of Bank, read from the virtual tray's pixels beside it.

python -m benchmarks.animation
"""

import random
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from benchmarks.screenshots import PICTURES, capture
from harness import scenes
from harness.browsing import Visitors, chromium
from harness.running import eventually
from harness.stepped_server import FRAMES_PER_S, stepped_station

SCREEN = {"width": 1280, "height": 720}
HEIGHT_PX, GAP_PX = 378, 6
STEP_MS = 1000 // FRAMES_PER_S
TRAY_SEED = 0
FRAMES_A_SCREEN = 2
"""The scoreboard is drawn less often than the tray, which keeps the file small."""
WEBP = {"quality": 70, "method": 2, "kmin": 19, "kmax": 20}
"""Frequent key frames wipe the ghosts that a fade leaves."""

GAME_SHOWN = "async () => (await import('/lib/live.js')).state.value.game"
# The browser's own time would run on while a picture is taken.
STEP_ANIMATIONS = """(ms) => {
    for (const animation of document.getAnimations()) {
        animation.shownMs = (animation.shownMs ?? 0) + ms;
        animation.pause();
        animation.currentTime = animation.shownMs;
    }
}"""


def set_the_scene(station):
    station.start("bank", scenes.FRIENDS[:4], rounds=10)
    scenes.play_bank(station, random.Random(4), 6)
    scenes.roll(station, "34", "65")
    station.throw([4, 2])


def the_round(station):
    """Yields the camera's frames."""

    def wait(span_s):
        station.table.wait(span_s)
        return station.film()

    for faces, bankers, then_s in [([6, 3], [], 0.2), ([5, 5], [2, 4], 1.6), ([3, 4], [], 2.4)]:
        station.table.throw(faces)
        yield from wait(then_s)
        latest = next(line for line in reversed(station.game.log) if line.picture)
        assert sorted(latest.faces) == sorted(faces), f"{faces} was not scored: choose another TRAY_SEED"
        for seat in bankers:
            station.panel.virtual.tap(seat)
            yield from wait(0.7)


def side_by_side(frame, screen):
    tray = Image.fromarray(frame.picture()[..., ::-1]).transpose(Image.Transpose.ROTATE_90)
    for part in (tray, screen):
        part.thumbnail((SCREEN["width"], HEIGHT_PX), Image.Resampling.LANCZOS)
    both = Image.new("RGB", (tray.width + GAP_PX + screen.width, HEIGHT_PX), "#101820")
    both.paste(tray)
    both.paste(screen, (tray.width + GAP_PX, 0))
    return both


def film(station, page):
    page.locator(".pot").click()  # The first tap turns the sound on.
    page.evaluate(STEP_ANIMATIONS, 5000)
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 5)
    for number, frame in enumerate(the_round(station)):
        if number % FRAMES_A_SCREEN == 0:
            eventually(lambda: page.evaluate(GAME_SHOWN) == station.host.state()["game"])
            page.clock.run_for(FRAMES_A_SCREEN * STEP_MS)
            page.evaluate(STEP_ANIMATIONS, FRAMES_A_SCREEN * STEP_MS)
            screen = capture(page)
        yield side_by_side(frame, screen)


def main():
    with TemporaryDirectory() as folder, stepped_station(Path(folder), seed=TRAY_SEED) as station:
        set_the_scene(station)
        with chromium() as browser:
            page = Visitors(browser).open(station, guest=True, size=SCREEN, motion=True)
            page.clock.install()
            page.reload()  # so that no timer is left on the real clock
            first, *rest = film(station, page)
    first.save(PICTURES / "game.webp", save_all=True, append_images=rest, duration=STEP_MS, **WEBP)


if __name__ == "__main__":
    main()
