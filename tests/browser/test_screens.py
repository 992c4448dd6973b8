"""Every screen fits the three sizes, and passes axe-core's accessibility rules."""

from pathlib import Path

import pytest

from harness import scenes
from harness.browsing import PHONE, SMALL, TV

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"

MISFITS = """() => {
    const found = [], page = document.documentElement;
    const describe = ({ tagName, className, textContent }) => `${tagName}.${className} ${textContent}`;
    const pokesOut = (element, frame) => {
        const [it, box] = [element, frame].map((each) => each.getBoundingClientRect());
        const over = [box.left - it.left, it.right - box.right, box.top - it.top, it.bottom - box.bottom];
        return it.width > 1 && Math.max(...over) > 3;
    };
    if (page.scrollWidth > innerWidth) found.push("scrolls sideways");
    const stage = innerWidth > innerHeight && document.querySelector(".stage");
    if (stage && page.scrollHeight > innerHeight) found.push("the table view scrolls");

    const contents = ".stage :is(h1, h2, p, .figure, .score, .name, .button, .dice, .player)";
    const frames = ".player, .table-card, .doubt, .block, .arena, .stage";
    for (const element of document.querySelectorAll(contents)) {
        if (element.closest(".other-page")) continue;
        const frame = element.parentElement.closest(frames);
        if (pokesOut(element, frame)) found.push(`${describe(element)} pokes out`);
    }
    for (const figure of document.querySelectorAll(".figure, .score, .wide")) {
        if (figure.scrollWidth > figure.clientWidth + 3) found.push(`${describe(figure)} is cut off`);
    }
    for (const names of document.querySelectorAll(".awards p")) {
        if (names.scrollHeight > names.clientHeight + 5) found.push(`${describe(names)} loses names`);
    }
    return found;
}"""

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
