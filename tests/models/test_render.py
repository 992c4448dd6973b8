import cv2
import numpy as np
import pytest

from models.render.die import draw_die
from models.render.looks import random_look
from models.render.pose import flat, leaning, top_face
from models.render.sprite import Lamp, paste
from models.render.surfaces import SURFACES, random_surface
from models.render.throws import random_throw


@pytest.mark.parametrize("face", range(1, 7))
def test_the_face_asked_for_is_the_face_drawn(face):
    look = random_look(np.random.default_rng(1), "white")
    sprite = draw_die(look, flat(face, 0), 120, Lamp(ambient=1))
    inked = (sprite[..., :3].min(2) < 0.5) & (cv2.erode(sprite[..., 3], np.ones((9, 9))) > 0.99)
    assert cv2.connectedComponents(inked.astype(np.uint8))[0] - 1 == face
    assert top_face(leaning(flat(face, 2), 0.4, -0.3)) == face


@pytest.mark.parametrize("kind", SURFACES)
def test_surfaces_have_the_size_asked_for(kind):
    canvas = random_surface(np.random.default_rng(0), 90, 50, 20, kind)
    assert (canvas.shape, canvas.dtype) == ((50, 90, 3), np.float32)


@pytest.mark.parametrize(("x", "covered"), [(-30, 0), (0, 8), (5, 16), (10, 8), (30, 0)])
def test_a_sprite_is_clipped_to_the_canvas(x, covered):
    canvas = np.zeros((10, 10, 3), np.float32)
    paste(canvas, np.ones((4, 4, 4), np.float32), x, 5)
    assert canvas[..., 0].sum() == covered


def test_a_seed_fixes_a_throw():
    assert np.array_equal(random_throw(3, 2).picture, random_throw(3, 2).picture)
    assert not np.array_equal(random_throw(3, 2).picture, random_throw(4, 2).picture)
