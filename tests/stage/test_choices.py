import numpy as np
import pytest

from stage.choices import Choice, fit_weights


def choices(count=400):
    """Three signs that nearly repeat each other speak for the right option, and one speaks against it."""
    rng = np.random.default_rng(1)
    for _ in range(count):
        signs = rng.normal(0, 3) + rng.normal(0, 0.3, 3)
        option = {"first": signs[0], "second": signs[1], "third": signs[2], "quirk": rng.normal()}
        right = rng.logistic() < 2 * signs[0] - signs[1] - option["quirk"]
        yield Choice([option, {"CASE": 1}], [right, not right])


def test_the_fit_settles_on_the_same_weights_from_any_start():
    some = list(choices())
    weights = fit_weights(some, {})
    assert weights["first"] > 0.5
    assert weights["quirk"] == 0
    for start in (weights, {"second": 4, "third": 3, "quirk": 2, "CASE": -3}):
        assert fit_weights(some, start) == pytest.approx(weights, abs=0.05)
