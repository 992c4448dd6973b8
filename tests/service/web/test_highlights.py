"""Replays, and the story of a game."""

from base64 import b64decode
from dataclasses import replace

import cv2
import numpy as np
import pytest

from harness.stepped_server import stepped_station
from models.frame import Frame
from service.capture.bundle import pack_throw
from service.capture.footage import MOST_FRAMES, footage
from service.store.pictures import PicturePart
from vision.events import Thrown
from vision.reading import Reading, Reason


@pytest.fixture
def table(tmp_path):
    with stepped_station(tmp_path) as started:
        yield started


def roll(table, *rolls):
    for faces in rolls:
        table.host.roll(*map(int, faces)).raise_for_status()


def bank(table, player):
    table.host.move("bank", player=player).raise_for_status()


def cue(table):
    found = table.game.tables[0].replay
    return found and found.title


def decoded(jpeg):
    return cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_GRAYSCALE)


def story(table):
    told = table.guest().get(f"/games/{table.game.id}/story").raise_for_status().json()["highlights"]
    return [(each["title"], each["figure"], *each["players"], each["text"]) for each in told]


def test_a_photo_finish_is_replayed_with_its_presses_and_told_in_the_story(table):
    table.start(players=["Ada", "Bo", "Cy"], rounds=1, safe_rolls=0)
    roll(table, "56")
    table.throw((3, 4), presses=[(-0.5, 1), (0.3, 3)])
    assert cue(table) == "Photo finish"
    picture = table.game.tables[0].replay.picture
    replay = table.guest().get(f"/games/1/pictures/{picture}/replay").json()
    early, late = replay["presses"]
    assert (early["player"], early["before_roll"], late["player"], late["counts"]) == (
        "Ada",
        True,
        "Cy",
        False,
    )
    assert (early["at_s"], late["at_s"]) == pytest.approx((-0.5, 0.3), abs=0.15)
    times = [frame["at_s"] for frame in replay["frames"]]
    assert times == sorted(times)
    assert -1 <= times[0] < -0.9 < late["at_s"] < times[-1] == replay["to_s"]
    # Nobody has marked this tray, so a guest sees only what lies around the dice.
    first = decoded(b64decode(replay["frames"][0]["url"].partition(",")[2]))
    assert first.size < table.capture.latest().small.size / 2
    assert story(table)[1] == (
        "Closest call",
        f"{late['margin_s']:.2f} s",
        "Cy",
        "Too late to save 11 from the 7 in round 1.",
    )

    table.host.move("undo").raise_for_status()
    assert cue(table) is None
    for lost in (b"damaged", b""):
        table.live.picture_files.save(1, picture, {PicturePart.FRAMES: lost})
        assert table.guest().get(f"/games/1/pictures/{picture}/replay").status_code == 404


@pytest.mark.parametrize(
    ("game", "rules", "typed", "seen", "title"),
    [
        ("bank", {}, ["34"] * 3, "16", "The 7 that took 210"),
        ("bank", {}, ["34", "34", "12"], "16", None),
        ("bunco", {}, [], "111", "Bunco!"),
        ("bunco", {}, [], "222", None),
        ("pig", {}, ["5"] * 4, "1", "The roll that took 20"),
        ("pig", {}, ["5"] * 4, "2", None),
        ("farkle", {}, ["555234"], "234", "The roll that took 500"),
        ("farkle", {}, [], "123456", "All six score"),
        ("free-roll", {"dice": 3}, [], "444", "All alike"),
        ("free-roll", {}, [], "44", None),
    ],
)
def test_each_game_picks_its_replays_and_the_next_roll_ends_them(table, game, rules, typed, seen, title):
    table.start(game, ["Ada", "Bo"], **rules)
    roll(table, *typed)
    table.now_s = table.table.planned_s = table.now_s + 20  # or the throw is taken for the one just typed
    table.report(tuple(map(int, seen)))
    assert (table.game.tables[0].last_roll.faces, cue(table)) == (tuple(map(int, seen)), title)
    roll(table, "223346"[: max(table.game.next_dice)])
    assert cue(table) is None


def test_all_but_the_tray_is_black_and_a_fast_camera_gives_no_more_frames():
    white = np.full((480, 640, 3), 255, np.uint8)
    frames = tuple(Frame.of(n / 240, white) for n in range(300))
    thrown = Thrown(0, 1.1, 1.25, 0, Reading((), Reason.BEHIND), frames[-1], frames)
    cut = footage(pack_throw(thrown, outline=((0.5, 0.25), (0.75, 0.75), (0.25, 0.75))), -1, 0.2)
    assert MOST_FRAMES / 2 < len(cut) <= MOST_FRAMES + 2
    for picture in (decoded(jpeg) for _, jpeg in cut):
        assert picture.shape in ((121, 161), (241, 321))
        assert (picture > 128).mean() == pytest.approx(0.5, abs=0.02)
    assert footage(pack_throw(replace(thrown, lead_up=())), -1, 0.2) == []


def test_the_story_of_bank(table):
    table.start(players=["Ada", "Bo"], rounds=2, safe_rolls=1)
    roll(table, "34")
    bank(table, "Ada")
    assert table.guest().get("/games/1/story").json()["message"] == "A game has its story once it is over."
    roll(table, "16", "34", "22")
    bank(table, "Bo")
    roll(table, "12", "34")
    assert story(table) == [
        ("Biggest pot", "143", "Ada", "Lost to the 7 in round 2."),
        ("Closest call", "1 roll", "Ada", "Banked 70 in round 1, and the next roll was the 7."),
        ("Boldest player", "3 rolls", "Ada", "Stayed in most often when a 7 could take the pot."),
        ("Turning point", "Round 2", "Bo", "Came from 70 points behind to lead for good."),
    ]


def test_the_story_of_a_game_of_turns(table):
    table.start("pig", ["Ada", "Bo"], target=10)
    roll(table, "6", "6", "6", "1", "4")
    bank(table, "Bo")
    roll(table, "5", "6")
    bank(table, "Ada")
    assert story(table) == [
        ("Biggest pot", "11", "Ada", "Banked in round 2."),
        ("Closest rival", "4", "Bo", "Finished 7 points behind."),
        ("Boldest player", "18", "Ada", "Rolled on with that at stake, and lost it to a pig."),
        ("Turning point", "Round 2", "Ada", "Came from 4 points behind to lead for good."),
    ]


def test_the_story_of_bunco(table):
    table.start("bunco", ["Ada", "Bo"])
    roll(table, "112", "234", "111", "223", "222")
    table.host.move("end_game")
    assert story(table) == [
        ("Biggest round", "23", "Ada", "Rolled in round 2."),
        ("Closest call", "21\N{EN DASH}2", "Bo", "Won round 1 by 19 points."),
        ("Hottest dice", "1 Bunco", "Ada", "Bo", "The game had 2 Buncos in all."),
        ("Turning point", "Round 2", "Ada", "Came from 19 points behind to lead for good."),
    ]


def test_the_story_of_a_party_names_no_ghost(table):
    table.start("bunco-party", ["Ada", "Bo", "Cy"], finish_turn_after_bell=False)
    table.host.move("start_round").raise_for_status()
    seats = [seat.name for seat in table.game.tables[0].seats]
    roll(table, "112", "234", "111")
    table.host.move("end_game").raise_for_status()
    assert story(table) == [
        ("Biggest round", "21", seats[1], "Rolled in round 1."),
        ("Closest call", "21\N{EN DASH}2", seats[1], "Won round 1 by 19 points."),
        ("Hottest dice", "1 Bunco", seats[1], "The game had 1 Bunco in all."),
    ]


def test_the_story_of_a_free_roll(table):
    table.start("free-roll", [])
    roll(table, "12", "34", "25", "66")
    table.host.move("end_game")
    assert story(table) == [
        ("Favourite sum", "7", "Came up in 2 of 4 rolls."),
        ("Highest roll", "12", "The lowest was 3."),
        ("Average roll", "7.2", "The mean of 4 rolls."),
        ("Longest run", "2 in a row", "Each made 7."),
    ]
