"""Tours every screen in Firefox or WebKit, and prints what does not fit and what the page throws.

apt install firefox-esr webkit2gtk-driver xvfb    # and geckodriver, from Mozilla or conda-forge
xvfb-run -s "-screen 0 2200x1400x24" python -m benchmarks.browsers firefox|webkit [FOLDER [TOUR...]]

FOLDER gets a picture of each screen that does not fit. Neither browser's window goes as narrow as a phone.
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from harness import scenes, webdriver
from harness.browsing import PHONE, SMALL, TV
from harness.misfits import MISFITS

DRIVERS = {"firefox": "geckodriver", "webkit": "WebKitWebDriver"}


def faults_of(tour, visitors, pictures):
    with TemporaryDirectory() as folder:
        for scene, page in scenes.walk(tour, Path(folder), visitors):
            for size in (TV, SMALL, PHONE):
                page.set_viewport_size(size)
                width = page.evaluate("innerWidth")
                misfits = page.evaluate(MISFITS)
                yield from (f"{scene.name} at {width}: {misfit}" for misfit in misfits)
                if pictures and misfits:
                    page.screenshot(path=Path(pictures, f"{scene.name}.{width}.png"))
    yield from visitors.problems


def main(engine, pictures=None, *names):
    count = 0
    for tour in (tour for tour in scenes.TOURS if not names or tour.__name__ in names):
        with webdriver.session(DRIVERS[engine]) as session:
            for fault in faults_of(tour, webdriver.WebDriverVisitors(session), pictures):
                count += 1
                print(fault, flush=True)
        print(f"{engine}: {tour.__name__} is done, with {count} faults so far", flush=True)
    return bool(count)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
