import random
from dataclasses import replace

import pytest

import scorer
from scorer.record import Record
from service import history
from service.games import open_match, plugin_for
from service.games.farkle.tray import HABIT
from service.play import corrections
from service.play.journal.entries import read_setup
from service.play.journal.match_state import MatchState
from service.schema.values import RefusedError
from tests.service.play.room import Room, thrown
from vision.reading import Reading, Reason

FARKLE = (2, 2, 3, 3, 4, 6)
ONE_AND_FIVE = (1, 2, 3, 4, 4, 5)
SIXES = (2, 3, 4, 6, 6, 6)
STRAIGHT = (1, 2, 3, 4, 5, 6)


class Table(Room):
    def __init__(self, players=3, **rules):
        super().__init__("farkle", players, **rules)

    def roll(self, *faces, beside=(), reason=None, doubts=None):
        """`beside` are the faces of the dice that still lie in the tray. `doubts` are by face."""
        self.let_go()
        self.now_s = self.rested_s + 0.25
        event = thrown(faces, self.rested_s, reason, self.started_s)
        dice = tuple(replace(die, doubt=(doubts or {}).get(die.face)) for die in event.reading.dice)
        self.see(replace(event, reading=Reading(dice, reason), stayed=beside))
        self.wait(0)
        return self.last_roll_id

    def slap(self, seat):
        self.wait(1)
        self.press(seat)
        self.wait(1)

    def answer(self, kind, **more):
        self.ask(kind, doubt=self.table.doubt.id, **more)

    @property
    def pot(self):
        return self.game.pot


@pytest.mark.parametrize(
    ("first", "second"),
    [((1, 5), (1, 5, 5)), ((), ()), ((), (5,)), ((1, 5), (1, 5)), ((1, 3), (1, 3, 2))],
    ids=["left", "taken out", "taken, then left", "left, then taken", "struck on to other faces"],
)
def test_a_turn_is_the_same_whatever_is_done_with_the_keepers(first, second):
    room = Table(opening=0)
    room.roll(*ONE_AND_FIVE)
    room.roll(2, 3, 5, 6, beside=first)
    room.roll(1, 2, 2, beside=second)
    assert room.game.farkle.kept == ((1, 5), (5,))
    room.slap(1)
    assert (room.scores, room.table.turn, room.table.doubt) == ({"Ada": 300}, "Bo", None)


def test_the_table_is_shown_each_keep_with_its_chance_of_a_farkle():
    room = Table()
    assert room.camera_dice == {6}
    room.roll(*ONE_AND_FIVE)
    choices = [(c.keep, c.points, c.dice, c.farkle_chance) for c in room.game.farkle.choices]
    assert choices == [((1, 5), 150, 4, 204 / 6**4), ((1,), 100, 5, 600 / 6**5)]
    assert (room.game.next_dice, room.camera_dice) == ((4, 5), {4, 5, 6})
    room.roll(6, 6, 6, 5)
    room.roll(*FARKLE)
    said = [
        "150 to start. You need 500 to open.",
        "Hot dice! 800 at stake. Enough to open!",
        "Farkle! Ada loses 800. Bo to roll.",
    ]
    assert [each.text for each in room.said[1:]] == said
    assert room.table.lamps[:3] == ("off", "turn", "off")


def test_the_camera_is_told_which_dice_may_be_left_lying():
    room = Table(opening=0)

    def keepers():
        return room.controller.expected_at(1).keepers

    assert keepers() == ()
    room.roll(*SIXES)
    assert keepers() == (6, 6, 6)
    room.roll(1, 2, 5)
    assert keepers() == (6, 6, 6, 1, 5)
    room.roll(2, 5, reason=Reason.UNSEEN)
    assert keepers() is None
    room.tap()
    assert keepers() == (6, 6, 6, 1, 5)
    room.slap(1)
    assert keepers() == ()


def test_only_the_rollers_button_does_anything():
    room = Table()
    room.roll(*SIXES)
    room.heard()
    room.slap(2)
    assert (room.heard(), room.scores) == ([], {})
    room.wait(1, frames=False)
    assert "only the roller" in str(room.ask("bank", player="Bo").refused)
    room.slap(1)
    room.slap(1)
    assert (room.heard(), room.scores) == (["banked"], {"Ada": 600})


def test_a_press_after_the_dice_leave_the_hand_is_too_late_for_a_farkle():
    room = Table()
    room.roll(*SIXES)
    room.let_go()
    room.press(1, room.started_s + 0.3)
    room.read((2, 3, 4))
    assert (room.heard()[-2:], room.scores) == (["farkle", "too_late"], {})


@pytest.mark.parametrize("players", [1, 2])
@pytest.mark.parametrize("typed", [False, True])
def test_six_dice_without_hot_dice_bank_for_the_roller_and_one_undo_takes_both_back(players, typed):
    room = Table(players)
    room.roll(*SIXES)
    room.heard()
    room.type(STRAIGHT) if typed else room.roll(*STRAIGHT)
    assert (room.heard(), room.scores, room.pot) == (["banked", "hot_dice"], {"Ada": 600}, 1500)
    assert [line.source for line in room.log if line.kind == "bank"] == ["implied"]
    room.restart()
    room.ask("undo")
    assert (room.scores, room.table.turn, room.pot) == ({}, "Ada", 600)


def test_taking_back_the_six_dice_takes_back_the_bank_that_they_implied():
    room = Table()
    room.roll(*SIXES)
    room.correct("strike", line=room.roll(*STRAIGHT))
    assert (room.scores, room.table.turn, room.pot) == ({}, "Ada", 600)


def test_a_bank_that_waits_behind_a_question_is_not_made_twice():
    room = Table()
    room.roll(*SIXES, reason=Reason.GLARE)
    room.roll(1, 2, 3)
    room.slap(1)
    room.roll(*STRAIGHT)
    room.answer("settle")
    assert (room.scores, room.table.turn, room.pot) == ({"Ada": 700}, "Bo", 1500)
    assert [line.source for line in room.log if line.kind == "bank"] == ["button"]


@pytest.mark.parametrize(
    ("faces", "advice"),
    [
        ((1, 1, 1), "Ada has 4 or 5 dice to throw, not 3. Throw the missing die again."),
        (STRAIGHT, "Ada has 4 or 5 dice to throw, not 6, and a first bank must reach 500."),
    ],
)
def test_a_number_of_dice_that_no_keep_explains_is_asked_about(faces, advice):
    room = Table()
    room.roll(*ONE_AND_FIVE)
    room.roll(*faces)
    assert (room.table.doubt.text, room.table.doubt.guess, room.pot) == (advice, None, 150)
    room.answer("settle", dice={"faces": (1, 1, 1, 2)})
    assert room.pot == 450


def test_six_dice_do_not_end_the_game_unasked():
    room = Table(1, target=1000)
    room.roll(1, 1, 1, 1, 2, 3)
    room.roll(*STRAIGHT)
    assert room.table.doubt.text.endswith("not 6, and has not banked.")


def test_correcting_the_roll_before_makes_the_doubtful_throw_possible():
    room = Table()
    first = room.roll(*ONE_AND_FIVE)
    room.roll(2, 3, 5)
    room.correct("change_roll", line=first, dice={"faces": (1, 1, 2, 3, 4, 5)})
    room.tap()
    assert room.pot == 300


def test_a_symbol_whose_number_is_not_known_is_not_taken_for_a_keeper():
    room = Table()
    room.roll(*ONE_AND_FIVE)
    room.let_go()
    event = thrown((2, 3, 4, 5, 1), room.rested_s, Reason.SYMBOL)
    dice = (*event.reading.dice[:4], replace(event.reading.dice[4], doubt=Reason.SYMBOL))
    room.see(replace(event, reading=replace(event.reading, dice=dice)))
    doubt = room.table.doubt
    assert (doubt.question, doubt.guess, doubt.seen, doubt.dice) == (
        "Is this a 1 or a 6?",
        None,
        (2, 3, 4, 5),
        5,
    )


def with_a_lost_die():
    """The 1 is kept and five are thrown, of which four would be right had the 5 been kept too."""
    room = Table()
    room.roll(*ONE_AND_FIVE)
    room.roll(2, 3, 6, 6, beside=(1,))
    assert (room.table.doubt.reason, room.table.turn) == ("die missing", "Ada")
    return room


def test_a_die_that_jumps_out_is_not_taken_for_a_keeper_and_can_be_thrown_again():
    room = with_a_lost_die()
    room.restart()
    room.roll(6, beside=(1, 2, 3, 6, 6))
    assert (room.table.doubt, room.table.last_roll.faces, room.pot) == (None, (2, 3, 6, 6, 6), 700)


def test_after_a_lost_die_all_can_be_thrown_again_or_the_rest_accepted():
    room = with_a_lost_die()
    room.roll(2, 3, 4, 4, 5, beside=(1,))
    assert (room.table.doubt, room.pot) == (None, 150)
    room = with_a_lost_die()
    room.tap()
    assert room.table.turn == "Bo"


@pytest.mark.parametrize("then", [(1, 2, 3), STRAIGHT])
def test_play_that_goes_on_does_not_replace_a_bad_throw(then):
    room = with_a_lost_die()
    room.roll(*then)
    assert (room.table.doubt.seen, room.table.doubt.throws_behind, room.pot) == ((2, 3, 6, 6), 1, 150)


def test_a_cocked_die_is_thrown_again_alone():
    room = Table()
    room.roll(*SIXES)
    room.roll(1, 2, 3, beside=(6, 6, 6), reason=Reason.COCKED, doubts={3: Reason.COCKED})
    room.roll(5, beside=(1, 2, 6, 6, 6))
    assert (room.table.last_roll.faces, room.pot) == ((1, 2, 5), 750)


@pytest.mark.parametrize("doubt", [Reason.COCKED, Reason.UNCLEAR])
def test_a_lost_die_does_not_complete_a_throw_with_a_doubtful_face(doubt):
    room = Table()
    room.roll(*ONE_AND_FIVE)
    room.roll(2, 3, 6, 6, beside=(1,), doubts={3: doubt}, reason=Reason.MISSING)
    room.roll(6, beside=(1, 2, 3, 6, 6))
    assert (room.table.doubt.seen, room.table.last_roll.faces) == ((2, 3, 6, 6), ONE_AND_FIVE)


def test_a_die_that_is_cocked_twice_is_thrown_again_twice():
    room = Table()
    room.roll(*SIXES)
    room.roll(1, 2, 3, beside=(6, 6, 6), reason=Reason.COCKED, doubts={3: Reason.COCKED})
    room.roll(4, beside=(1, 2, 6, 6, 6), reason=Reason.COCKED, doubts={4: Reason.COCKED})
    room.roll(5, beside=(1, 2, 6, 6, 6))
    assert (room.table.last_roll.faces, room.pot) == ((1, 2, 5), 750)


def test_a_lost_die_that_nothing_gave_away_is_asked_about_when_it_is_thrown_again():
    room = Table()
    room.roll(*ONE_AND_FIVE)
    room.roll(2, 3, 6, 6)
    room.roll(6, beside=(2, 3, 6, 6), reason=Reason.MISSING)
    doubt = room.table.doubt
    assert (doubt.guess, doubt.roller, room.table.turn) == ((2, 3, 6, 6, 6), "Ada", "Bo")
    room.tap()
    assert (room.table.turn, room.pot, len(room.moves)) == ("Ada", 700, 2)


@pytest.mark.parametrize("reason", [Reason.MISSING, Reason.UNSEEN])
def test_a_lost_die_is_no_roll_of_its_own_after_the_question_about_its_throw_was_dismissed(reason):
    room = Table()
    room.roll(1, 2, 3, 6, 6, 6)
    room.roll(1, 5, 2, beside=(6, 6, 6))
    room.roll(4, beside=(1, 6, 6, 6), reason=reason)
    room.answer("dismiss")
    room.roll(5, beside=(1, 4, 6, 6, 6))
    assert (room.table.doubt.guess, room.pot) == ((4, 5), 750)
    room.tap()
    assert (room.table.last_roll.faces, room.pot, len(room.moves)) == ((4, 5), 750, 3)


def test_one_die_is_a_roll_once_the_dice_of_a_dismissed_throw_have_been_gathered():
    room = Table()
    room.roll(1, 2, 3, 6, 6, 6)
    room.roll(1, 5, 2, beside=(6, 6, 6))
    room.roll(4, beside=(1, 5, 6, 6, 6), reason=Reason.UNSEEN)
    room.answer("dismiss")
    room.roll(5, beside=(1, 5, 6, 6, 6))
    assert (room.table.doubt, room.pot) == (None, 800)


@pytest.mark.parametrize(("again", "reason"), [((2, 5, 6), "die missing"), ((2, 3, 5, 6), None)])
def test_a_dismissed_throw_that_is_repeated_must_have_all_its_dice(again, reason):
    room = Table()
    room.roll(1, 1, 2, 3, 4, 5)
    room.roll(2, 3, 4, 6, reason=Reason.COCKED)
    room.answer("dismiss")
    room.roll(*again)
    assert (room.table.doubt and room.table.doubt.reason) == reason


def test_fewer_than_six_dice_are_asked_about_if_the_earlier_keepers_were_gathered_for_them():
    room = Table(opening=0)
    room.roll(1, 2, 3, 4, 6, 6)
    room.roll(2, 3, 4, 5, 6, beside=(1,))
    room.roll(1, 2, 5, 6)  # the next player's six, less two
    assert (room.table.doubt.reason, room.pot) == ("die missing", 150)


def test_a_lost_die_of_the_next_players_six_gives_them_the_roll_when_it_is_thrown_again():
    room = Table(opening=0)
    room.roll(*ONE_AND_FIVE)
    room.roll(2, 3, 4, 4, 5)
    room.roll(1, beside=(2, 3, 4, 4, 5), reason=Reason.MISSING)
    assert (room.table.doubt.guess, room.table.doubt.roller) == (ONE_AND_FIVE, "Bo")
    room.tap()
    assert (room.table.turn, room.pot, room.game.standings[0].score) == ("Bo", 150, 150)


@pytest.mark.parametrize(("keeps", "asks"), [(HABIT - 1, False), (HABIT, True)])
def test_a_table_that_always_leaves_its_keepers_is_asked_when_none_lies_there(keeps, asks):
    room = Table()
    for _ in range(keeps):
        room.roll(*ONE_AND_FIVE)
        room.roll(2, 3, 4, 6, beside=(1, 5))
    room.roll(1, 2, 3, 6, 6, 6)
    room.roll(1, 2, 3, 4, 4)  # the next player's six, less one
    assert bool(room.table.doubt) == asks


@pytest.mark.parametrize("reason", [None, Reason.UNSEEN, Reason.PUT_DOWN])
def test_keepers_that_tumble_aside_are_no_roll(reason):
    room = Table()
    room.roll(*ONE_AND_FIVE)
    room.roll(1, 5, beside=(2, 3, 4, 4), reason=reason)
    assert (room.table.doubt, room.table.offer, room.pot) == (None, None, 150)


def test_a_keeper_that_tumbles_on_to_another_face_is_no_roll():
    room = Table()
    room.roll(*ONE_AND_FIVE)
    room.roll(6, beside=(2, 3, 4, 4, 5), reason=Reason.MISSING)
    assert (room.table.doubt, room.pot) == (None, 150)


def test_with_hot_dice_a_smaller_throw_is_asked_about():
    room = Table()
    room.roll(*STRAIGHT)
    room.roll(2, 5, 5, 6)
    assert (room.table.doubt.reason, room.pot) == ("die missing", 1500)


def test_a_lost_die_is_noticed_after_a_roll_whose_guess_was_accepted():
    room = Table()
    room.roll(*ONE_AND_FIVE, reason=Reason.UNSEEN)
    room.tap()
    room.roll(2, 3, 6, 6, beside=(1,))
    assert room.table.doubt.reason == "die missing"


def test_keepers_that_are_as_many_as_the_next_roll_are_asked_about():
    room = Table()
    room.roll(*SIXES)
    room.roll(6, 6, 6, beside=(2, 3, 4))
    room.answer("dismiss")
    room.roll(6, 6, 6, beside=(6, 6, 6))
    assert (room.table.doubt, room.pot) == (None, 1200)


def test_the_preview_says_which_later_rolls_a_correction_makes_impossible():
    room = Table()
    first = room.type(SIXES)
    room.type((1, 1, 5), STRAIGHT)
    room.bank("Ada")
    room.type(STRAIGHT)
    preview = room.preview("change_roll", line=first, dice={"faces": FARKLE})
    assert [(line.kind, line.why_not) for line in preview.struck] == [
        ("roll", "Ada's turn was over"),
        ("roll", "Ada's turn was over"),
        ("bank", "only the roller can bank, and that is Bo"),
    ]
    room.correct("change_roll", line=first, dice={"faces": FARKLE})
    assert (room.scores, room.table.turn, room.pot) == ({}, "Bo", 1500)


def test_a_false_farkle_that_was_played_past_can_be_mended_and_exported():
    room = Table(2)
    ada = room.type(FARKLE)
    bo = room.type(FARKLE)
    room.type(STRAIGHT)
    for line in (ada, bo):
        room.correct("change_roll", line=line, dice={"faces": SIXES})
    room.correct("add_bank", round=1, before=bo, player="Ada")
    room.correct("add_bank", round=1, player="Bo")
    assert (room.scores, room.table.turn, room.pot) == ({"Ada": 600, "Bo": 600}, "Ada", 1500)
    playthrough = history.playthrough_of(room.setup, room.entries)
    assert (
        scorer.score(Record(playthrough.start, tuple(playthrough.moves())).dump()).summary()
        == playthrough.game.summary()
    )


def test_another_roller_gets_the_whole_turn():
    room = Table()
    first = room.type(SIXES)
    room.type((1, 2, 3))
    room.bank("Ada")
    room.correct("change_roll", line=first, by="Bo")
    assert (room.scores, room.table.turn) == ({"Bo": 700}, "Cy")


def test_a_past_game_stays_finished_when_its_winner_no_longer_reaches_the_target():
    room = Table(2, target=1000)
    first = room.type(STRAIGHT)
    room.bank("Ada")
    room.type(FARKLE)
    assert (room.result["winners"], room.table.lamps[0]) == (["Ada"], "winner")
    match, _ = open_match(1, MatchState.load(read_setup(room.setup), room.entries), room.now_s)
    change = {"kind": "change_roll", "line": first, "dice": {"faces": SIXES}}
    corrections.carry_out(
        match, corrections.plan_for_past_game(match, room.request("correct", correction=change))
    )
    assert (match.game.winners(), match.game.standings()[0].score) == (("Ada",), 600)


def test_a_typed_roll_with_a_wrong_number_of_dice_is_refused():
    with pytest.raises(RefusedError, match="a turn starts with 6 dice, not 2"):
        Table().type((1, 5))


def test_the_demos_players_finish_a_game_without_a_question():
    room, luck, plugin = Table(target=3000), random.Random(1), plugin_for("farkle")
    while room.game.phase != "finished":
        if pressing := [seat for seat in room.table.seats if plugin.would_press(room.game, seat, 0.5)]:
            room.slap(pressing[0].seat)
        else:
            dice, kept = plugin.would_throw(room.game)
            room.roll(*(luck.randint(1, 6) for _ in range(dice)), beside=kept)
        assert room.table.doubt is None
    assert max(room.scores.values()) >= 3000
    assert all(line.counts for line in room.log)
