import pytest

from service.schema.values import RefusedError, SetAsideReason, Sound
from tests.service.play.room import Room, thrown
from vision.events import Abandoned, Started
from vision.reading import Reason


@pytest.fixture
def room():
    """The pot is 8, the next 7 is fatal, and it is Bo's turn."""
    room = Room(safe_rolls=1)
    room.throw((3, 5))
    room.heard()
    return room


def test_the_same_faces_twice_running_are_two_rolls(room):
    room.throw((3, 5))
    assert room.pot == 16


def test_clearing_up_never_passes_the_turn(room):
    room.see(Started(room.now_s))
    room.wait(2)
    effects = room.see(Abandoned(room.now_s))
    assert (room.table.turn, effects.changed, room.heard()) == ("Bo", False, [])


def test_a_throw_that_rested_before_the_game_began_is_no_roll():
    room = Room()
    room.see(thrown((3, 5), room.now_s - 0.1))
    assert room.log == ()


def test_a_roll_of_no_points_is_shown_and_sounded():
    room = Room("bunco")
    room.heard()
    room.throw((2, 3, 4))
    assert (room.sounds, room.table.last_roll.faces, room.table.turn) == ([Sound.NOTHING], (2, 3, 4), "Bo")


def test_each_kind_of_roll_has_its_own_sound(room):
    room.throw((1, 2), (2, 2))
    room.bank("Ada")
    room.throw((3, 4))
    assert room.sounds == [Sound.SCORED, Sound.DOUBLED, Sound.BANKED, Sound.BUST]


def test_a_roll_keeps_its_picture(room):
    room.let_go()
    (picture,) = room.read((1, 2), frame=object()).pictures
    assert (picture.id, room.table.last_roll.doubted) == (room.table.last_roll.picture, False)


class TestIgnoredThrows:
    def test_one_while_paused_is_shown_and_one_tap_scores_it(self, room):
        room.hold()
        room.throw((1, 2))
        (ignored,) = room.game.restorable
        assert (room.pot, ignored.aside, room.heard()) == (8, SetAsideReason.PAUSED, ["paused", "ignored"])
        room.correct("restore", line=ignored.id)
        assert (room.moves[-1], room.pot, room.game.restorable) == ("Bo rolls 1 and 2", 11, ())

    def test_the_pause_is_judged_by_the_moment_of_rest(self, room):
        room.let_go()
        room.now_s = room.rested_s + 0.1
        room.hold()
        room.read((1, 2))
        room.let_go()
        room.now_s = room.rested_s + 0.1
        assert room.hold().start_afresh
        room.read((5, 6))
        assert room.pot == 11

    @pytest.mark.parametrize(("after_s", "pot"), [(1.9, 0), (2.1, 3)])
    def test_bank_goes_on_by_itself_two_seconds_after_a_round(self, room, after_s, pot):
        room.throw((3, 4))
        room.now_s += 3
        room.see(thrown((1, 2), room.rested_s + after_s))
        assert room.pot == pot
        assert [line.aside for line in room.game.restorable] == [SetAsideReason.ROUND_JUST_ENDED] * (pot == 0)

    def test_an_ignored_throw_opens_no_doubt(self, room):
        room.hold()
        room.throw((1, 2), reason=Reason.GLARE)
        assert room.table.doubt is None

    def test_one_tap_no_longer_scores_it_after_the_next_roll(self, room):
        room.hold()
        room.throw((1, 2))
        room.hold()
        room.throw((5, 6))
        assert (room.game.restorable, room.pot) == ((), 19)


class TestTypedRolls:
    def test_one_typed_while_the_dice_roll_is_not_a_second_roll(self, room):
        room.let_go()
        room.now_s += 0.9
        room.ask("roll", dice={"sum": 5})
        room.read((2, 3))
        room.throw((5, 6))
        assert room.pot == 24
        assert [line.aside for line in room.log] == [None, None, SetAsideReason.TYPED_INSTEAD, None]

    def test_it_takes_the_throws_place_among_the_presses(self, room):
        room.let_go()
        room.press(3, room.rested_s + 0.1)
        room.ask("roll", dice={"sum": 5})
        room.read((2, 2))
        assert (room.moves[-2:], room.scores) == (["Bo rolls 5", "Cy banks"], {"Cy": 13})

    def test_it_does_not_wait_for_ever_on_a_reader_that_hangs(self, room):
        room.press(3, room.now_s + 0.1)
        room.ask("roll", dice={"sum": 5})
        for _ in range(16):
            room.wait(0.2, caught_up=False)
        assert room.moves[-2:] == ["Cy banks", "Bo rolls 5"]

    def test_it_settles_an_open_doubt(self, room):
        room.throw((2, 2), reason=Reason.DARK)
        room.ask("roll", dice={"sum": 5})
        assert (room.pot, room.table.doubt, len(room.moves)) == (13, None, 2)

    @pytest.mark.parametrize(
        ("dice", "message"),
        [({"faces": [1, 2, 3]}, "2 dice, not 3"), ({"outcome": "one"}, "not by an outcome")],
    )
    def test_one_that_does_not_suit_the_game_is_refused(self, room, dice, message):
        with pytest.raises(RefusedError, match=message):
            room.ask("roll", dice=dice)


class TestTheQuestion:
    @pytest.mark.parametrize("reason", [reason for reason in Reason if reason is not Reason.PUT_DOWN])
    def test_the_caller_speaks_the_guess_that_the_button_accepts(self, room, reason):
        room.throw((6, 2), reason=reason)
        question = f"{room.table.doubt.text} Or two and six?" if reason.is_bad_throw else "Two and six?"
        assert room.said[-1].text == room.table.doubt.question == question
        room.tap()
        assert room.moves[-1] == "Bo rolls 2 and 6"

    def test_the_game_says_how_many_dice_may_be_thrown(self, room, monkeypatch):
        monkeypatch.setattr("scorer.games.bank.BankGame.next_dice", frozenset({2, 4}))
        room.throw((1, 1, 1, 2))
        assert (room.moves[-1], room.game.next_dice) == ("Bo rolls 1, 1, 1 and 2", (2, 4))
        room.throw((1, 2, 3))
        assert (room.table.doubt.reason, room.table.doubt.guess) == (Reason.MISSING, None)

    def test_of_too_many_dice_it_speaks_only_those_of_the_guess(self, room):
        room.throw((6, 5, 1), reason=Reason.EXTRA)
        assert room.said[-1].text.endswith("Or five and six?")

    @pytest.mark.parametrize(
        ("faces", "reason", "question"),
        [
            ((2,), Reason.MISSING, "A die is missing. Throw it again."),
            ((), Reason.BEHIND, "What was rolled?"),
        ],
    )
    def test_it_speaks_no_guess_when_the_button_accepts_none(self, room, faces, reason, question):
        room.throw(faces, reason=reason)
        assert (room.said[-1].text, room.controller.snapshot().tap) == (question, None)

    def test_a_throw_that_was_not_seen_holds_play_and_blames_no_face(self, room):
        room.throw((2, 6), reason=Reason.UNSEEN)
        room.throw((1, 2))
        doubt = room.table.doubt
        assert (doubt.kind, doubt.reason, doubt.throws_behind, room.pot) == ("unsure", "throw not seen", 1, 8)
        assert "did not see these dice thrown" in doubt.text
        room.ask("dismiss", doubt=doubt.id)
        assert room.moves[-1] == "Bo rolls 1 and 2"


class TestABadThrow:
    def test_nothing_is_scored_and_the_buzzer_calls(self, room):
        room.throw((2, 6), reason=Reason.COCKED)
        assert (room.pot, room.sounds) == (8, [Sound.LOOK])
        assert (room.table.doubt.kind, room.table.doubt.guess) == ("bad_throw", (2, 6))

    def test_throwing_again_replaces_it_and_waiting_presses_count_before(self, room):
        room.throw((2, 6), reason=Reason.COCKED)
        room.press(3)
        room.wait(0.1)
        assert room.scores == {}
        room.throw((2, 5))
        assert (room.scores, room.game.round, room.table.doubt) == ({"Cy": 8}, 2, None)

    def test_the_rethrow_is_still_the_rollers_if_they_bank_meanwhile(self, room):
        room.throw((2,), reason=Reason.MISSING)
        room.press(2)
        room.throw((2, 3))
        assert (room.moves[-1], room.table.turn) == ("Bo rolls 2 and 3", "Cy")

    def test_the_rethrow_is_void_if_the_last_player_banks_meanwhile(self, room):
        room.bank("Ada", "Cy")
        room.throw((2,), reason=Reason.MISSING)
        room.press(2)
        room.throw((2, 3))
        assert (room.game.round, room.pot, room.log[-1].aside) == (2, 0, SetAsideReason.VOID)
        room.throw((5, 6))
        assert room.pot == 11

    def test_it_stays_in_the_log_and_one_tap_restores_it(self, room):
        room.throw((2, 6), reason=Reason.COCKED)
        bad = room.table.doubt.id
        room.throw((2, 3))
        room.correct("restore", line=bad)
        assert room.pot == 21

    def test_with_a_die_missing_there_is_no_guess_to_accept(self, room):
        room.throw((2,), reason=Reason.MISSING)
        assert room.tap().tap_unused
        with pytest.raises(RefusedError, match="too few dice"):
            room.ask("settle", doubt=room.table.doubt.id)
        effects = room.ask("settle", doubt=room.table.doubt.id, dice={"faces": [2, 4]})
        assert (effects.bad_throws_over, effects.start_afresh) == ({1}, False)
        assert room.pot == 14

    def test_with_a_die_too_many_the_guess_is_the_surest_dice(self, room):
        room.throw((6, 5, 1), reason=Reason.EXTRA)
        assert (room.table.doubt.seen, room.table.doubt.guess) == ((1, 5, 6), (5, 6))

    def test_a_sure_reading_of_the_wrong_number_of_dice_is_one(self, room):
        room.throw((1, 2, 3))
        assert room.table.doubt.reason == "extra die"


class TestAnUnsureCamera:
    @pytest.fixture
    def room(self, room):
        room.throw((2, 3), reason=Reason.GLARE)
        room.press(1)
        room.throw((4, 4))
        room.press(2)
        room.wait(1)
        return room

    def test_later_throws_and_presses_queue_behind_it_and_the_buzzer_calls_for_each(self, room):
        assert (room.pot, room.scores, room.table.doubt.throws_behind) == (8, {}, 1)
        assert room.heard() == ["doubt", *["reminder"] * 3]
        room.wait(21)
        assert room.heard() == []

    def test_the_station_button_accepts_the_guess_at_its_original_time(self, room):
        assert room.controller.snapshot().tap == "accept_guess"
        room.tap()
        assert room.scores == {"Ada": 13, "Bo": 26}

    @pytest.mark.parametrize("now_s", [0.0, 5.0, 1e6])
    def test_it_and_what_waits_behind_it_survive_a_restart(self, room, now_s):
        before = room.game
        room.restart(now_s)
        assert room.game == before
        room.throw((1, 2))
        room.ask("settle", doubt=room.table.doubt.id, dice={"faces": [2, 4]})
        assert (room.scores, room.pot) == ({"Ada": 14, "Bo": 28}, 31)

    def test_if_it_was_a_seven_the_presses_behind_it_are_late(self, room):
        room.ask("settle", doubt=room.table.doubt.id, dice={"sum": 7})
        assert (room.game.round, room.scores) == (2, {"Bo": 8})

    def test_the_host_can_say_that_it_was_no_roll(self, room):
        room.ask("dismiss", doubt=room.table.doubt.id)
        assert room.scores == {"Ada": 8, "Bo": 16}

    def test_a_second_answer_changes_nothing(self, room):
        doubt = room.table.doubt.id
        room.ask("settle", doubt=doubt)
        with pytest.raises(RefusedError, match="has been settled"):
            room.ask("settle", doubt=doubt)


@pytest.mark.parametrize(
    ("reason", "answer", "was_roll"),
    [
        (Reason.GLARE, "settle", True),
        (Reason.GLARE, "dismiss", False),
        (Reason.PUT_DOWN, "count_offer", True),
        (Reason.PUT_DOWN, "dismiss", False),
    ],
)
def test_an_answer_says_whether_the_throw_was_a_roll_on_the_stations_clock(room, reason, answer, was_roll):
    room.restart()
    room.throw((1, 2), reason=reason)
    asked = {"offer" if answer == "count_offer" else "doubt": (room.table.doubt or room.table.offer).id}
    assert room.ask(answer, **asked).answers == [(1, pytest.approx(room.rested_s), was_roll)]


def test_every_roll_is_announced_with_its_faces_however_often_the_like_was_rolled_before():
    for room in (Room(players=2, safe_rolls=5), Room(players=2, safe_rolls=5)):
        room.throw((1, 4), (2, 2), (2, 3), (1, 3), (3, 3))
        told = [(each.kind, each.faces) for each in room.said[1:]]
        assert told == [
            *(("scored", faces) for faces in [(1, 4), (2, 2), (2, 3), (1, 3), (3, 3)]),
            ("danger", None),
        ]
