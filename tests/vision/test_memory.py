"""What the memory of the owner's dice may settle, and what it must leave alone."""

from dataclasses import replace
from functools import cache

import numpy as np
import pytest

from models.render.throws import Evening
from tests.vision.staging import lay, symbol_dice
from vision.assembly import assemble_reading
from vision.memory import MOST_SEEN, MOST_TOLD, DiceMemory
from vision.reader import Reader
from vision.reading import Reason, Tray
from vision.sighting import Sighting

reader = cache(Reader)


def read(memory, faces, spin=0.0, **scene):
    return reader().read(lay(faces, spin=spin, **scene), len(faces), memory=memory)


def read_in_doubt(memory, face, spin=0.0, *, guess=None, second_guess=None, **scene):
    """As if the networks only half believed their guess, and could count no pips."""
    picture, chances = lay([face], spin=spin, **scene), np.full(7, 0.1 / 6, np.float32)
    chances[(guess or face) - 1] = 0.9
    if second_guess:
        chances = 0.85 * chances + 0.15 * np.eye(7, dtype=np.float32)[second_guess - 1]
    seen = reader().examine(picture, reader().find(picture, Tray()))[0]
    opinions = tuple(replace(each, faces=chances, pip_map=0 * each.pip_map) for each in seen.opinions)
    return assemble_reading(picture, [Sighting(seen.spot, opinions)], 1, memory)


def told(memory, roll, reading, *faces):
    return memory.learn((roll,), reading, faces)


@pytest.fixture(scope="module")
def familiar():
    memory = DiceMemory()
    for roll in range(3):
        memory = told(memory, roll, read(memory, range(1, 7), spin=0.4 * roll, gap=2), *range(1, 7))
    return memory


def test_a_face_that_has_been_told_twice_is_no_longer_asked_about():
    memory = DiceMemory()
    for roll in range(2):
        reading = read_in_doubt(memory, 5, spin=roll / 2)
        assert not reading.sure
        memory = told(memory, roll, reading, 5)
    reading = read_in_doubt(memory, 5, spin=2.1)
    assert (reading.sure, reading.faces) == (True, (5,))
    assert not read_in_doubt(memory.forget((1,)), 5, spin=2.1).sure


@pytest.mark.parametrize(
    ("face", "other", "sure"), [(6, 1, False), (5, 3, False), (5, 4, False), (3, 5, True)]
)
def test_a_doubt_is_not_settled_if_the_far_pips_of_a_clear_die_could_explain_it(familiar, face, other, sure):
    assert read_in_doubt(familiar, face, spin=1.3, second_guess=other).sure == sure


def test_sure_rolls_settle_later_doubts_but_not_about_other_dice(familiar):
    assert read_in_doubt(familiar, 3, spin=1.3).sure
    assert not read_in_doubt(familiar, 3, spin=1.3, kind="coloured").sure


def test_dice_in_the_dark_are_never_scored_however_familiar(familiar):
    reading = reader().read(lay([3, 4]) // 9, 2, memory=familiar)
    assert (reading.faces, reading.reason) == ((3, 4), Reason.DARK)


@pytest.mark.parametrize("known", [False, True])
def test_one_wrong_answer_makes_no_wrong_roll(familiar, known):
    memory = familiar if known else DiceMemory()
    memory = told(memory, 9, read_in_doubt(DiceMemory(), 5, guess=4), 4)
    again = read_in_doubt(memory, 5, guess=4)
    assert not again.sure or again.faces == (5,)
    plain = read(memory, [4, 5])
    assert (plain.sure, plain.faces) == (True, (4, 5))


def test_no_number_of_answers_overrules_plain_pips():
    memory = DiceMemory()
    for roll in range(6):
        memory = told(memory, roll, read_in_doubt(DiceMemory(), 5, spin=roll / 3), 3)
    assert read(memory, [5]).faces == (5,)


def test_a_face_that_was_corrected_is_asked_about_until_the_reader_proves_right(familiar):
    memory = told(familiar, 8, read(familiar, [6, 2]), 1, 2)
    asked = read(memory, [6, 3], spin=0.5)
    assert (asked.reason, asked.faces) == (Reason.UNCLEAR, (3, 6))
    assert read(memory, [4, 5]).sure
    assert read(told(memory, 9, asked, 3, 6), [6, 3], spin=1).sure
    assert read(memory.forget((8,)), [6, 3]).sure


@pytest.mark.parametrize(
    ("answer", "reason", "learnt"),
    [
        ((2, 5), None, [2, 5]),
        ((2, 6), None, [2, 6]),
        ((3, 6), None, []),
        ((2,), None, []),
        ((2, 5), Reason.COCKED, []),
    ],
)
def test_only_what_an_answer_plainly_says_of_a_die_is_learnt(answer, reason, learnt):
    memory = told(DiceMemory(), 1, replace(read(None, [2, 5]), reason=reason), *answer)
    assert sorted(example.face for example in memory.examples) == learnt


class TestSymbols:
    @pytest.fixture
    def memory(self):
        return told(DiceMemory(), 1, read(None, [1, 4], look=symbol_dice()), 4, 6)

    def test_one_answer_is_enough(self, memory):
        reading = read(memory, [1, 1, 2], spin=0.9, look=symbol_dice())
        assert (reading.sure, reading.faces) == (True, (2, 6, 6))

    @pytest.mark.parametrize("other", [{"name": "BANK"}, {"kind": "coloured"}])
    def test_other_dice_are_asked_about_and_both_are_then_known(self, memory, other):
        reading = read(memory, [1, 2], look=symbol_dice(**other))
        assert reading.reason is Reason.SYMBOL
        memory = told(memory, 2, reading, 1, 2)
        assert read(memory, [1, 3], spin=1, look=symbol_dice(**other)).faces == (1, 3)
        assert read(memory, [1, 3], spin=1, look=symbol_dice()).faces == (3, 6)

    def test_taking_back_the_answer_takes_back_what_followed_from_it(self, memory):
        later = read(memory, [1, 2], spin=0.5, look=symbol_dice())
        memory = told(memory, 2, later, 2, 6).forget((1,))
        assert read(told(memory, 2, later, 2, 6), [1, 2], look=symbol_dice()).reason is Reason.SYMBOL

    def test_correcting_a_later_roll_brings_the_question_back(self, memory):
        memory = told(memory, 2, read(memory, [1, 2], spin=0.5, look=symbol_dice()), 1, 2)
        assert read(memory, [1, 2], look=symbol_dice()).reason is Reason.SYMBOL


def test_it_stays_small_however_many_dice_it_meets():
    memory = DiceMemory()
    for roll in range(90):
        throw = Evening(roll, 3, (240, 160)).throw()
        memory = told(memory, roll, reader().read(throw.picture, 3), *throw.faces)
    assert 6 * MOST_SEEN <= len(memory.examples) <= 7 * (MOST_SEEN + MOST_TOLD)
    assert memory.examples[-1].roll >= (88,)
