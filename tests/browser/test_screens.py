"""Every screen fits the three sizes, and passes axe-core's accessibility rules."""

from pathlib import Path

import pytest

from harness import scenes
from harness.browsing import PHONE, SMALL, TV
from harness.misfits import MISFITS

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"

VIOLATIONS = """async () => {
    const { violations } = await axe.run({ resultTypes: ["violations"], preload: false });
    return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 120)}`);
}"""


@pytest.mark.parametrize("tour", scenes.TOURS)
def test_screens_fit_and_are_accessible(tour, visitors, tmp_path):
    assert AXE.exists(), "This test needs axe-core: run `npm install`."
    faults = []
    for scene, page in scenes.walk(tour, tmp_path, visitors):
        for size in (TV, SMALL, PHONE):
            page.set_viewport_size(size)
            faults += [f"{scene.name} at {size['width']}: {misfit}" for misfit in page.evaluate(MISFITS)]
        if not page.evaluate("'axe' in window"):
            page.evaluate(AXE.read_text())
        faults += [f"{scene.name}: {violation}" for violation in page.evaluate(VIOLATIONS)]
    assert not faults, "\n".join(faults)
