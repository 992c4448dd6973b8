import cv2
import numpy as np
import pytest

from models.render.die import draw_die
from models.render.looks import random_look
from models.render.pose import flat, leaning, top_face
from models.render.sprite import Lamp, paste
from models.render.surfaces import SURFACES, random_surface
from models.render.symbols import as_drawing, looks_like_pips, random_emblem
from models.render.throws import Evening, random_throw
from models.shapes import SYMBOL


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


def test_an_evening_keeps_its_tray_and_tells_where_its_symbols_are():
    evening = Evening(3, 2, symbol=6)
    throws = [evening.throw() for _ in range(12)]
    assert np.median(cv2.absdiff(throws[0].picture, throws[1].picture)) == 0
    assert {top.face for throw in throws for top in throw.tops} == {1, 2, 3, 4, 5, SYMBOL}
    assert all(throw.faces == tuple(sorted(min(top.face, 6) for top in throw.tops)) for throw in throws)


@pytest.mark.parametrize(("centres", "pen"), [([(50, 50)], -1), ([(50, 50)], 6), ([(25, 25), (75, 75)], -1)])
def test_discs_rings_and_dots_are_never_used_as_symbols(centres, pen):
    ink = np.zeros((100, 100), np.uint8)
    for centre in centres:
        cv2.circle(ink, centre, 20, 255, pen)
    assert looks_like_pips(as_drawing(ink))
    assert not looks_like_pips(random_emblem(np.random.default_rng(0)))
