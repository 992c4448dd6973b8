import numpy as np
import pytest

from stage.game import STYLES, play
from stage.room import Room


@pytest.mark.parametrize("style", STYLES)
def test_dice_obey_physics_to_the_end_of_every_throw(style):
    script, truths = play(Room.of(7), style, throws=2)
    assert all(truth.let_go_s + 0.05 < truth.rested_s < truth.let_go_s + 5 for truth in truths)
    last = script.scenes[-1]
    inside = [die for die in script.lying if script.room.holds(last.places[die])]
    assert script.physics.is_still
    assert np.all(last.places[inside, 2] < 2 * script.room.edge)
