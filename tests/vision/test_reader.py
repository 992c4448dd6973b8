from dataclasses import replace

import cv2
import numpy as np
import pytest

from models.network import NetworkError
from models.render.clutter import CLUTTER, random_clutter
from models.render.die import draw_die
from models.render.looks import KINDS, NO_PIP, random_look
from models.render.paint import to_pixels
from models.render.pose import flat
from models.render.sprite import Lamp, paste
from models.render.symbols import with_symbol
from models.render.throws import random_throw
from models.training.pool import add_dish
from tests.vision.staging import SIZE, lay, symbol_dice
from vision.assembly import assemble_reading
from vision.confidence import SURE
from vision.memory import DiceMemory
from vision.reader import Reader
from vision.reading import Reason, Tray

NOISE = np.random.default_rng(0).integers(16, size=(SIZE[1], SIZE[0], 3), dtype=np.uint8)
ALL = (1, 2, 3, 4, 5, 6)


@pytest.fixture(scope="module")
def reader():
    return Reader()


def sure_faces(reading):
    return reading.faces if reading.sure else reading.reason


@pytest.mark.parametrize("kind", KINDS)
def test_every_face_of_every_kind_of_die(reader, kind):
    assert sure_faces(reader.read(lay(ALL, kind=kind, gap=2, spin=0.4), 6)) == ALL


@pytest.mark.parametrize("die_px", [20, 28, 40, 57, 80, 113, 160, 300])
def test_faces_from_twenty_pixels_to_most_of_the_picture(reader, die_px):
    reading = reader.read(lay([6], die_px=die_px, spin=0.1))
    assert sure_faces(reading) == (6,)
    [die] = reading.dice
    assert (die.x_px, die.y_px, die.size_px) == pytest.approx((320, 200, die_px), abs=0.15 * die_px)


def test_touching_dice_are_read_one_by_one(reader):
    assert sure_faces(reader.read(lay([5, 6, 6], gap=1.0), 3)) == (5, 6, 6)


def test_pips_on_the_sides_are_not_counted(reader):
    assert sure_faces(reader.read(lay([1, 2], spin=0.7, leans=[(0.1, -0.45)] * 2), 2)) == (1, 2)


def test_a_two_with_its_pips_side_by_side(reader):
    look = random_look(np.random.default_rng(1), "white")
    pips = look.pips.copy()
    pips[1] = [0.42, -0.42] + [NO_PIP] * 4
    assert sure_faces(reader.read(lay([2, 3], look=replace(look, pips=pips)), 2)) == (2, 3)


@pytest.mark.parametrize(("told", "reason"), [(3, Reason.MISSING), (1, Reason.EXTRA)])
def test_never_sure_of_the_wrong_number_of_dice(reader, told, reason):
    assert reader.read(lay([3, 4]), told).reason is reason


def test_a_die_that_was_seen_twice_does_not_stand_in_for_a_hidden_one(reader):
    picture = lay([2, 4])
    spots = reader.find(picture, Tray())
    twice = reader.examine(picture, spots) + reader.examine(picture, spots[:1])
    assert assemble_reading(picture, twice, 3).reason is Reason.MISSING
    assert sure_faces(assemble_reading(picture, twice, 2)) == (2, 4)


def test_two_faces_seen_at_one_place_are_never_sure(reader):
    pictures = lay([2]), lay([5])
    seen = [each for picture in pictures for each in reader.examine(picture, reader.find(picture, Tray()))]
    assert not any(assemble_reading(pictures[1], seen, count).sure for count in (1, 2, None))


def test_an_empty_tray_is_no_roll(reader):
    reading = reader.read(lay([]))
    assert (reading.faces, reading.reason) == ((), Reason.MISSING)


@pytest.mark.parametrize("kind", CLUTTER)
def test_clutter_does_not_stand_in_for_a_missing_die(reader, kind):
    rng, canvas = np.random.default_rng(5), np.float32(lay([4])) / 255
    for x in (110, 320, 530):
        paste(canvas, random_clutter(rng, 48, Lamp(), kind), x, 70)
    assert not reader.read(to_pixels(canvas), 2).sure


def test_a_spotted_thing_far_larger_than_the_dice_is_not_one_of_them(reader):
    picture = np.hstack([lay([3], die_px=40), lay([4], die_px=130)])
    assert reader.read(picture, 2).reason is Reason.UNCLEAR


def test_a_cocked_die_is_named(reader):
    reading = reader.read(lay([3, 5], leans=[(0, 0), (0, -0.55)]), 2)
    assert reading.reason is Reason.COCKED
    assert [die.face for die in reading.dice if die.doubt] == [5]


def test_the_two_faces_of_a_die_on_its_edge_are_no_extra_die(reader):
    for lean in ((0.76, 0), (-0.76, 0), (0, 0.76), (0, -0.76)):
        assert reader.read(lay([3, 5], leans=[(0, 0), lean]), 2).reason is Reason.COCKED


def test_a_die_cut_by_the_edge_of_the_picture_is_not_read_as_fewer_pips(reader):
    assert not reader.read(lay([6])[:, : SIZE[0] // 2 + 2], 1).sure


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda picture: picture // 60 + NOISE, Reason.DARK),
        (lambda picture: cv2.add(picture, np.full_like(picture, 245)), Reason.GLARE),
        (lambda picture: cv2.GaussianBlur(picture, (0, 0), 8), Reason.BLURRED),
    ],
)
def test_a_spoilt_picture_says_what_to_mend(reader, spoil, reason):
    assert reader.read(spoil(lay([6, 5])), 2).reason is reason


@pytest.mark.parametrize("mishap", ["stacked", "half-hidden", "foreign"])
def test_mishaps_are_asked_about(reader, mishap):
    assert not any(reader.read(random_throw(seed, 2, mishap=mishap).picture, 2).sure for seed in range(12))


def test_any_dice_on_any_tray(reader):
    throws = [random_throw(seed, 2 + seed % 2) for seed in range(150)]
    readings = [(reader.read(throw.picture, len(throw.faces)), throw) for throw in throws]
    assert all(reading.faces == throw.faces for reading, throw in readings if reading.sure)
    assert sum(reading.sure for reading, _ in readings) >= 0.87 * len(throws)


@pytest.mark.parametrize("name", ["star", "K", "BANK"])
@pytest.mark.parametrize("face", [1, 6])
def test_a_symbol_is_read_only_once_its_number_is_given(reader, name, face):
    picture = lay([face, 4], look=symbol_dice(face, name), spin=0.3)
    untold = reader.read(picture, 2)
    assert (untold.reason, untold.surest_faces) == (Reason.SYMBOL, (4,))
    told = reader.read(picture, 2, memory=DiceMemory(symbol=face))
    assert sure_faces(told) == tuple(sorted((face, 4)))
    assert [die.face for die in told.dice if die.symbol] == [face]


def test_no_made_up_symbol_passes_for_pips(reader):
    for seed in range(30):
        rng = np.random.default_rng(seed)
        assert not reader.read(lay([1, 3], look=with_symbol(rng, random_look(rng), 1)), 2).sure


def test_plain_ones_and_sixes_are_not_taken_for_the_symbol(reader):
    assert sure_faces(reader.read(lay([1, 6]), 2, memory=DiceMemory(symbol=6))) == (1, 6)


def test_numeral_dice_are_no_symbols(reader):
    pictures = (random_throw(seed, 2, mishap="foreign").picture for seed in range(20))
    assert not any(reader.read(picture, 2, memory=DiceMemory(symbol=1)).sure for picture in pictures)


@pytest.mark.parametrize("face", ALL)
def test_a_numeral_is_named_as_the_cause_and_never_learnt(reader, face):
    picture = lay([face], look=random_look(np.random.default_rng(face), "numeral"), spin=face)
    reading = reader.read(picture, 1)
    assert reading.reason is Reason.NUMERALS
    assert not DiceMemory().learn((1,), reading, [face]).examples


def test_a_letter_beside_pips_is_a_symbol_and_no_numeral(reader):
    assert reader.read(lay([1, 4], look=symbol_dice(1, "B")), 2).reason is Reason.SYMBOL


@pytest.mark.parametrize("face", ALL)
def test_a_black_die_of_the_asian_pattern_in_a_dark_dish(reader, face):
    rng = np.random.default_rng(face)
    canvas = np.full((160, 160, 3), 0.14, np.float32)
    add_dish(rng, canvas, np.float32([80, 80]), 60)
    paste(canvas, draw_die(random_look(rng, "black", asian=True), flat(face, face), 60, Lamp()), 80, 80)
    assert sure_faces(reader.read(to_pixels(canvas), 1)) == (face,)


def test_a_reading_is_sure_only_at_a_high_chance_and_no_surer_than_its_dice(reader):
    readings = [reader.read(cv2.GaussianBlur(lay([6, 5]), (0, 0), sigma), 2) for sigma in (0.5, 4, 5, 6, 7)]
    assert {reading.sure for reading in readings} == {True, False}
    for reading in readings:
        assert reading.confidence >= SURE or not reading.sure
        assert all(reading.confidence <= die.confidence for die in reading.dice)


def test_dice_outside_the_marked_tray_are_ignored(reader):
    left_part = Tray(outline=((0, 0), (0.58, 0), (0.58, 1), (0, 1)))
    assert sure_faces(reader.read(lay([1, 4, 6]), 2, left_part)) == (1, 4)


@pytest.mark.parametrize("known_px", [48, 20, 140])
def test_a_known_size_helps_and_a_stale_one_does_no_harm(reader, known_px):
    assert sure_faces(reader.read(lay([2, 6]), 2, Tray(die_size=known_px / SIZE[0]))) == (2, 6)


@pytest.mark.parametrize("shape", [(1, 1, 3), (3, 900, 3), (900, 2, 3)])
def test_absurd_pictures_have_no_dice(reader, shape):
    assert reader.read(np.full(shape, 128, np.uint8), 2).faces == ()


def test_damaged_weights_are_named(tmp_path):
    (tmp_path / "finder.onnx").write_bytes(b"damaged")
    with pytest.raises(NetworkError, match=r"finder\.onnx"):
        Reader(tmp_path)


@pytest.mark.parametrize("seed", [1_000_024, 1_001_614, 1_001_896])
def test_the_far_pips_of_a_clear_die_are_not_counted_with_the_near_ones(reader, seed):
    throw = random_throw(seed, dice=2)
    reading = reader.read(throw.picture, 2)
    assert not reading.sure or reading.faces == throw.faces
