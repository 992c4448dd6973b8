"""Answers from the seat: the station button, the roller's phone, and what the tracker is told of them."""

import pytest

from hardware.panel import Beep
from service.access.phones import Requester
from service.play.handler import TAKE_BACK_S
from service.schema import requests
from service.schema.denial import DeniedError
from tests.service.station.test_offers import report, tap
from vision.reading import Reason


def seated(table, player):
    table.station.access.take_seat(Requester(player), table.state, player, also=False)
    return Requester(player)


def rolls(table):
    return [(line.faces, line.counts, line.answered_by) for line in table.game.log if line.kind == "roll"]


@pytest.mark.parametrize(("taps", "counts"), [(1, True), (2, False), (5, False)])
def test_a_tap_says_yes_and_a_double_tap_says_no_roll_to_one_question(table, taps, counts):
    table.start()
    report(table, (3, 6), Reason.GLARE)
    report(table, (1, 2), Reason.GLARE)
    tap(table, 1, taps)
    assert rolls(table) == [((3, 6), counts, "the station button")]
    assert table.game.tables[0].doubt.guess == (1, 2)


def test_a_tap_does_not_answer_a_question_that_came_after_it(table):
    table.start()
    report(table, (3, 6), Reason.GLARE)
    report(table, (1, 2), Reason.GLARE)
    table.panel.virtual.tap(0)
    table.catch_up()
    table.ask(requests.Dismiss(game_id=1, doubt=table.game.tables[0].doubt.id))
    table.now_s += 1
    table.station.tick()
    assert rolls(table) == [((3, 6), False, "the host")]


def test_a_double_tap_withdraws_an_offer_and_leaves_the_roll_before_it(table):
    table.start()
    report(table, (3, 6), None)
    report(table, (1, 2), Reason.PUT_DOWN)
    tap(table, 1, 2)
    assert (table.game.tables[0].offer, table.game.bank.pot) == (None, 9)


@pytest.mark.parametrize(
    ("since", "after_s", "pot"), [(None, 1, 0), (None, TAKE_BACK_S + 1, 9), ("typed", 1, 12), ("bank", 1, 9)]
)
def test_a_double_tap_takes_back_only_a_roll_that_the_camera_has_just_scored(table, since, after_s, pot):
    table.start()
    report(table, (3, 6), None)
    table.now_s += 1
    if since == "typed":
        table.type_roll(1, 2)
    elif since == "bank":
        table.ask(requests.Bank(game_id=1, round=1, player="Bo"))
    tap(table, after_s, 2)
    assert table.game.bank.pot == pot


def test_a_double_tap_takes_back_the_roll_that_ended_the_game_and_starts_no_rematch(table):
    table.start(rounds=1, safe_rolls=0)
    report(table, (3, 4), None)
    tap(table, 3, 2)
    assert (table.game.id, table.game.phase) == (1, "playing")


@pytest.mark.parametrize("reason", [Reason.GLARE, Reason.PUT_DOWN])
def test_only_the_rollers_phone_answers_and_it_cannot_change_the_roll_afterwards(table, reason):
    table.start()
    ada, bo = seated(table, "Ada"), seated(table, "Bo")
    report(table, (3, 6), reason)
    here = table.game.tables[0]
    yes = requests.Settle(game_id=1, doubt=here.doubt.id) if here.doubt else None
    yes = yes or requests.CountOffer(game_id=1, offer=here.offer.id)
    with pytest.raises(DeniedError):
        table.station.play(bo, yes, table.now_s)
    table.station.play(ada, yes, table.now_s)
    assert rolls(table) == [((3, 6), True, "Ada")]
    with pytest.raises(DeniedError):
        table.station.play(ada, requests.Undo(game_id=1), table.now_s)


def test_the_question_is_spoken_once_and_only_the_buzzer_calls_again(table):
    table.start()
    table.speaker.said.clear()
    report(table, (3, 6), Reason.GLARE)
    report(table, (1, 2), None)
    table.now_s += 60
    table.station.tick()
    assert (table.speaker.said, table.sounds.count(Beep.LOOK)) == ([None, "Three and six?"], 2)


def test_the_detector_hears_of_each_answer_by_its_own_time_of_rest(table, monkeypatch):
    heard, rests_s, see = [], [], table.capture.detector.see

    def noting_rests(observation):
        events = see(observation)
        rests_s.extend(event.rested_s for event in events if hasattr(event, "rested_s"))
        return events

    monkeypatch.setattr(table.capture.detector, "see", noting_rests)
    monkeypatch.setattr(table.capture.detector, "hear_answer", lambda *answer: heard.append(answer))
    table.start()
    table.throw((2, 5))
    assert heard == []
    table.ask(requests.Undo(game_id=1))
    table.ask(requests.Redo(game_id=1))
    assert heard == [(rests_s[0], False), (rests_s[0], True)]
