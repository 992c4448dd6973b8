import pytest

from service.schema.values import RefusedError, SetAsideReason, Sound, Source
from tests.service.play.room import Room, thrown
from vision.reading import Reason

BUNCO, ONE, TWO, NOTHING = (1, 1, 1), (1, 2, 3), (1, 1, 2), (2, 3, 4)


@pytest.fixture
def room():
    """The pot is 8, the next 7 is fatal, and it is Bo's turn."""
    room = Room(safe_rolls=1)
    room.throw((3, 5))
    room.heard()
    return room


def set_down(room, faces, frame=None):
    room.let_go()
    effects = room.read(faces, Reason.PUT_DOWN, frame)
    room.wait(0.2)
    return effects


def count(room, table=1, **more):
    return room.ask("count_offer", table=table, offer=room.game.tables[table - 1].offer.id, **more)


def button_would(room):
    return room.controller.snapshot().tap


class TestAnOffer:
    def test_it_clicks_once_and_leaves_the_game_and_its_log_alone(self, room):
        log, undo = room.log, room.game.undo
        set_down(room, (3, 2))
        room.wait(60)
        assert (room.table.offer.faces, room.table.doubt, room.sounds) == ((2, 3), None, [Sound.OFFER])
        assert (room.pot, room.table.turn, room.log, room.game.undo) == (8, "Bo", log, undo)

    def test_the_station_button_counts_it(self, room):
        set_down(room, (2, 3))
        assert button_would(room) == "count_offer"
        room.tap()
        assert (room.moves[-1], room.log[-1].source) == ("Bo rolls 2 and 3", Source.CAMERA)
        assert (room.pot, room.table.offer, room.tap().tap_unused) == (13, None, True)

    def test_its_faces_can_be_changed_before_and_after(self, room):
        set_down(room, (2, 3))
        count(room, dice={"faces": [2, 4]})
        assert (room.pot, room.log[-1].source) == (14, Source.TYPED)
        room.correct("change_roll", line=room.last_roll_id, dice={"faces": [2, 6]})
        assert room.pot == 16

    def test_one_from_a_camera_that_was_cut_off_is_asked_about_and_keeps_its_turn(self, room):
        room.wait(20)
        room.see(thrown((2, 3), room.now_s - 10, Reason.PUT_DOWN))
        room.see(thrown((1, 2), room.now_s - 5))
        assert (room.table.doubt.guess, room.table.offer, room.pot) == ((2, 3), None, 8)
        room.tap()
        assert room.moves[1:] == ["Bo rolls 2 and 3", "Cy rolls 1 and 2"]

    def test_faces_that_do_not_suit_the_game_are_refused_and_it_stays(self, room):
        set_down(room, (2, 3))
        with pytest.raises(RefusedError, match="2 dice, not 3"):
            count(room, dice={"faces": [1, 2, 3]})
        assert room.table.offer.faces == (2, 3)

    @pytest.mark.parametrize(
        "play_on",
        [
            lambda room: room.throw((1, 2)),
            lambda room: room.type(3),
            lambda room: room.correct("add_roll", round=1, dice={"sum": 3}),
            lambda room: room.ask("skip"),
            lambda room: room.ask("leave", player="Bo"),
            lambda room: set_down(room, (6, 6)),
            lambda room: (room.throw((1, 2)), room.ask("undo")),
            count,
        ],
        ids=["thrown", "typed", "added", "skipped", "left", "set down again", "undone", "counted"],
    )
    def test_once_play_has_gone_on_a_tap_on_it_changes_nothing(self, room, play_on):
        set_down(room, (2, 3))
        offer = room.table.offer
        play_on(room)
        before = room.game
        with pytest.raises(RefusedError, match="no longer on offer") as refusal:
            room.ask("count_offer", offer=offer.id)
        assert (refusal.value.code, room.game) == ("stale", before)
        assert room.table.offer != offer

    def test_a_roll_typed_while_the_hand_was_there_stands_for_it(self, room):
        room.let_go()
        room.now_s += 0.9
        room.ask("roll", dice={"sum": 5})
        room.read((2, 3), Reason.PUT_DOWN)
        assert (room.pot, room.table.offer, len(room.log)) == (13, None, 2)

    @pytest.mark.parametrize("now_s", [5.0, 1e6])
    def test_it_and_its_time_survive_a_restart(self, room, now_s):
        set_down(room, (2, 3))
        room.restart(now_s)
        room.bank("Ada")
        room.tap()
        assert room.scores == {"Ada": 13}

    def test_counting_it_can_be_undone_and_redone(self, room):
        set_down(room, (2, 3))
        room.bank("Ada")
        count(room)
        room.ask("undo")
        assert (room.scores, room.table.turn, room.table.offer) == ({"Ada": 8}, "Bo", None)
        room.ask("redo")
        assert room.scores == {"Ada": 13}

    def test_it_follows_play_back_into_a_round_whose_end_is_undone(self, room):
        room.throw((3, 4))
        set_down(room, (2, 3))
        room.ask("undo")
        count(room)
        assert (room.game.round, room.pot) == (1, 13)

    def test_only_one_that_is_counted_keeps_its_picture(self, room):
        (first,) = set_down(room, (2, 3), frame=object()).pictures
        effects = set_down(room, (1, 5), frame=object())
        assert (first.offered, effects.withdrawn) == (True, [first.id])
        effects = count(room)
        (kept,) = effects.pictures
        assert (kept.id, kept.offered, effects.withdrawn) == (room.table.last_roll.picture, False, [])


class TestPresses:
    def test_they_go_on_and_each_keeps_its_side_of_the_offer(self, room):
        room.let_go()
        room.press(1, room.rested_s - 0.1)
        room.read((2, 3), Reason.PUT_DOWN)
        room.press(3)
        room.wait(0.1)
        assert room.scores == {"Ada": 8, "Cy": 8}
        count(room)
        assert room.scores == {"Ada": 8, "Cy": 13}
        assert [said.text for said in room.said[-2:]] == ["5 makes 13. Bo.", "Cy now banks 13."]

    def test_one_that_is_still_waiting_counts_after_it(self, room):
        set_down(room, (2, 3))
        room.press(3, room.now_s + 0.1)
        room.tap()
        room.wait(0.1)
        assert room.scores == {"Cy": 13}

    def test_the_roll_is_the_rollers_although_they_have_banked_since(self, room):
        set_down(room, (2, 3))
        room.bank("Bo")
        count(room)
        assert (room.moves[-2:], room.table.turn) == (["Bo rolls 2 and 3", "Bo banks"], "Cy")

    def test_if_it_was_a_seven_they_were_too_late(self, room):
        set_down(room, (3, 4))
        room.bank("Ada")
        count(room)
        assert (room.scores, room.game.round, room.said[-1].text) == ({}, 2, "Ada was too late.")

    def test_if_they_have_ended_the_round_it_counts_in_that_round(self, room):
        set_down(room, (4, 4))
        room.bank("Ada", "Bo", "Cy")
        count(room)
        assert (room.game.round, room.pot, room.table.turn) == (2, 0, "Cy")
        assert room.scores == {"Ada": 16, "Bo": 16, "Cy": 16}

    def test_if_they_have_ended_the_game_it_is_gone(self, room):
        set_down(room, (4, 4))
        room.ask("last_round")
        room.bank("Ada", "Bo", "Cy")
        assert (room.game.phase, room.table.offer, button_would(room)) == ("finished", None, "rematch")


class TestWhileThrowsAreIgnored:
    def test_in_a_pause_only_the_page_counts_it(self, room):
        room.hold()
        set_down(room, (2, 3))
        assert (room.tap().tap_unused, room.game.restorable) == (True, ())
        count(room)
        assert room.pot == 13

    def test_an_ignored_throw_does_not_withdraw_it(self, room):
        set_down(room, (2, 3))
        room.hold()
        room.throw((6, 6))
        room.hold()
        room.tap()
        assert room.pot == 13

    def test_just_after_a_round_it_is_for_the_next(self, room):
        room.throw((3, 4))
        room.now_s += 1
        room.see(thrown((1, 2), room.now_s, Reason.PUT_DOWN, room.now_s - 0.5))
        count(room)
        assert (room.game.round, room.pot) == (2, 3)


class TestWithADoubt:
    def test_it_does_not_replace_a_bad_throw_until_it_is_counted(self, room):
        room.throw((2,), reason=Reason.MISSING)
        room.press(3)
        room.heard()
        set_down(room, (2, 3))
        assert (room.table.doubt.reason, room.heard(), button_would(room)) == ("die missing", ["offer"], None)
        count(room)
        assert (room.pot, room.scores, room.table.doubt) == (13, {"Cy": 8}, None)
        assert [line.aside for line in room.log if not line.counts] == [SetAsideReason.BAD_THROW]

    def test_scoring_the_bad_throw_withdraws_it(self, room):
        room.throw((2, 6), reason=Reason.COCKED)
        set_down(room, (2, 3))
        room.tap()
        assert (room.pot, room.table.offer) == (16, None)

    def test_the_station_button_answers_the_doubt_first(self, room):
        room.throw((2, 6), reason=Reason.GLARE)
        set_down(room, (2, 3))
        room.tap()
        assert (room.pot, room.table.offer.faces) == (16, (2, 3))

    def test_counted_behind_an_unsure_roll_it_waits_its_turn(self, room):
        room.throw((2, 6), reason=Reason.GLARE)
        set_down(room, (2, 3))
        room.bank("Ada")
        count(room)
        assert (room.pot, room.table.doubt.throws_behind) == (8, 1)
        room.tap()
        room.wait(0.1)
        assert room.moves[1:] == ["Bo rolls 2 and 6", "Cy rolls 2 and 3", "Ada banks"]

    @pytest.mark.parametrize(("answer", "comes_back"), [("settle", False), ("dismiss", True)])
    def test_a_later_doubt_hides_it_until_that_is_answered(self, room, answer, comes_back):
        set_down(room, (2, 3))
        room.throw((2, 6), reason=Reason.UNSEEN)
        assert room.table.offer is None
        room.ask(answer, doubt=room.table.doubt.id)
        assert (room.table.offer is not None) == comes_back


class TestInBunco:
    @pytest.fixture
    def room(self):
        room = Room("bunco-party", 8, ["camera", "linked"])
        room.tap()
        room.touch(2)
        room.wait(1)
        return room

    def test_at_one_table_it_can_win_the_round(self):
        room = Room("bunco")
        set_down(room, BUNCO)
        room.tap()
        assert (room.game.round, room.scores) == (2, {"Ada": 21})

    def test_each_table_has_its_own(self, room):
        set_down(room, ONE)
        room.link(2, TWO, reason=Reason.PUT_DOWN)
        room.throw(NOTHING)
        assert [table.offer and table.offer.faces for table in room.game.tables] == [None, TWO]
        assert button_would(room) is None

    def test_one_from_before_the_bell_counts_after_it(self, room):
        room.link(2, TWO, reason=Reason.PUT_DOWN)
        room.throw(BUNCO)
        room.link(2, NOTHING, reason=Reason.PUT_DOWN)
        room.link(2, ONE)
        count(room, table=2)
        assert room.scores == {"Ada": 21, "Eve": 2}

    def test_it_rings_the_bell_at_its_own_time(self, room):
        set_down(room, BUNCO)
        room.link(2, TWO)
        room.tap()
        assert (room.game.phase, room.scores) == ("bell", {"Ada": 21})

    def test_after_the_bell_the_button_confirms_and_that_withdraws_it(self, room):
        room.throw(ONE)
        set_down(room, TWO)
        room.ask("ring_bell")
        assert (button_would(room), room.table.offer.faces) == ("confirm", TWO)
        room.tap()
        assert (room.table.status, room.table.offer, room.scores) == ("done", None, {"Ada": 1})

    def test_dice_set_down_while_tables_change_are_not_offered(self):
        room = Room("bunco-party", 8)
        room.heard()
        set_down(room, ONE)
        assert (room.heard(), room.log, button_would(room)) == ([], (), "start_round")

    def test_a_station_that_does_not_score_its_table_offers_nothing(self, room):
        room.ask("set_way", table=2, way="phone")
        log = room.log
        room.link(2, TWO, reason=Reason.PUT_DOWN)
        assert (room.game.tables[1].offer, room.log) == (None, log)


class TestCupPlay:
    PLAYERS = ({"name": "Ada"}, {"name": "Bo"})

    def count_one(self, room):
        set_down(room, (2, 3))
        room.tap()

    def test_it_is_suggested_once_two_offers_have_been_counted(self, room):
        set_down(room, (1, 2))
        self.count_one(room)
        assert not room.game.suggest_cup
        self.count_one(room)
        assert room.game.suggest_cup

    @pytest.mark.parametrize("cup", [True, False])
    def test_either_answer_ends_the_suggestion_for_this_game(self, room, cup):
        for _ in range(2):
            self.count_one(room)
        room.ask("set_cup", cup=cup)
        room.restart()
        self.count_one(room)
        assert (room.game.cup, room.game.suggest_cup) == (cup, False)
        assert [line.text for line in room.log if line.kind == "note"] == ["Cup play is on"] * cup

    def test_a_choice_at_set_up_holds_when_the_buttons_start_the_game(self):
        room = Room(None)
        room.ask("set_up", players=self.PLAYERS, cup=True)
        room.press(1)
        room.tap()
        assert room.game.cup

    def test_the_next_game_keeps_it_until_told_otherwise(self, room):
        room.ask("set_cup", cup=True)
        room.ask("end_game")
        room.ask("rematch")
        room.ask("end_game")
        room.restart()
        room.ask("set_up", game="bunco")
        assert room.controller.snapshot().set_up.cup
        room.ask("start_game", game="bunco", players=self.PLAYERS)
        assert room.game.cup
        room.ask("end_game")
        room.ask("start_game", game="bank", players=self.PLAYERS, cup=False)
        assert not room.game.cup
