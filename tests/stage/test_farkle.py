from dataclasses import replace
from types import SimpleNamespace

import pytest

from stage import farkle_trial
from stage.farkle import play_farkle
from stage.room import Room
from tests.service.play.room import thrown
from vision.reading import Reason


@pytest.fixture(scope="module")
def staged():
    return play_farkle(replace(Room.as_built(750_001), dice=6), target=1000, most_throws=6)


@pytest.mark.parametrize(
    ("change", "touches"),
    [
        (lambda faces: (faces, None), {}),
        (lambda faces: (faces[1:], Reason.GLARE), {"asked (glare)": 1}),
        (lambda faces: (faces, Reason.PUT_DOWN), {"offered": 1}),
        (lambda faces: ((faces[0] % 6 + 1, *faces[1:]), None), {farkle_trial.FAULT: 1}),
        (lambda faces: None, {farkle_trial.FAULT: 1}),
    ],
    ids=["right", "unsure", "offered", "misread", "lost"],
)
def test_the_trial_counts_what_a_scripted_tracker_gets_wrong(staged, monkeypatch, change, touches):
    trial = farkle_trial.Trial(staged, reader=None)
    truths = [throw.truth for throw in staged.throws]

    def frames():
        for tenth in range(int(10 * staged.script.now_s)):
            for truth in (truth for truth in truths if int(10 * truth.rested_s) + 1 == tenth):
                if said := change(truth.faces) if truth is truths[2] else (truth.faces, None):
                    report = thrown(said[0], truth.rested_s, said[1], truth.let_go_s)
                    trial._timeline.heard.append((tenth / 10, report))
            yield SimpleNamespace(at_s=tenth / 10)

    monkeypatch.setattr(farkle_trial, "StageCamera", lambda _: SimpleNamespace(frames=frames))
    monkeypatch.setattr(trial._timeline, "play", list)
    outcome = trial.play()
    assert (outcome.touches, outcome.scores) == (touches, staged.scores)
    assert trial._moves() == staged.moves
