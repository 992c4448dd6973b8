"""Draws the page: the pictures in docs/pictures, or with FOLDER every screen at all three sizes.

python -m benchmarks.screenshots [FOLDER [TOUR...]]
"""

import base64
import io
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from harness import scenes
from harness.browsing import PHONE, SMALL, TV, Visitors, chromium

PICTURES = Path(__file__).parent.parent / "docs" / "pictures"
SIZES = {"tv": TV, "small": SMALL, "phone": PHONE}
ON_THE_TV = (
    "table",
    "doubled",
    "podium",
    "bunco",
    "party",
    "party-seating",
    "result",
    "season",
    "tray",
    "tried-dice",
    "chances",
    "replay",
    "story",
)
ON_PHONES = ("new-game", "host", "seat", "party-phone")
TOURS = {
    scenes.bank: "result",
    scenes.bunco: "bunco",
    scenes.party: "party",
    scenes.groups: "season",
    scenes.hardware: "tried-dice",
    scenes.big_tables: "chances",
    scenes.highlights: "story",
}
"""Those with pictures for the docs, and the last scene that is needed of each."""
TV_WIDTH_PX = 1280
GAP_PX = 24


def capture(page):
    """Several times as quick as `page.screenshot`, which compresses hard."""
    shot = page.context.new_cdp_session(page).send("Page.captureScreenshot", {"optimizeForSpeed": True})
    return Image.open(io.BytesIO(base64.b64decode(shot["data"]))).convert("RGB")


def shots(tours, wanted):
    """Yields (scene, size, picture) for each pair that is `wanted`. `tours` maps each to where it stops."""
    with chromium() as browser:
        for tour, last in tours.items():
            visitors = Visitors(browser)
            with TemporaryDirectory() as folder:
                for scene, page in scenes.walk(tour, Path(folder), visitors, motion=True, last=last):
                    for size in (size for size in SIZES if wanted(scene.name, size)):
                        page.set_viewport_size(SIZES[size])
                        yield scene.name, size, capture(page)
            for problem in visitors.problems:
                print(problem, file=sys.stderr)


def save_small(picture, name):
    picture.quantize(256, dither=Image.Dither.FLOYDSTEINBERG, kmeans=2).save(
        PICTURES / f"{name}.png", optimize=True
    )


def draw_for_docs():
    phones = Image.new("RGB", (len(ON_PHONES) * (PHONE["width"] + GAP_PX) - GAP_PX, PHONE["height"]), "white")
    chosen = {"tv": ON_THE_TV, "phone": ON_PHONES}
    for name, size, picture in shots(TOURS, lambda name, size: name in chosen.get(size, ())):
        if size == "tv":
            picture.thumbnail((TV_WIDTH_PX, TV_WIDTH_PX), Image.Resampling.LANCZOS)
            save_small(picture, name)
        else:
            phones.paste(picture, (ON_PHONES.index(name) * (PHONE["width"] + GAP_PX), 0))
    save_small(phones, "phones")


def draw_all(folder, names):
    folder.mkdir(parents=True, exist_ok=True)
    tours = {tour: None for tour in scenes.TOURS if not names or tour.__name__ in names}
    for name, size, picture in shots(tours, lambda *_: True):
        picture.save(folder / f"{name}.{size}.png", compress_level=1)


if __name__ == "__main__":
    if len(sys.argv) > 1:
        draw_all(Path(sys.argv[1]), sys.argv[2:])
    else:
        draw_for_docs()
