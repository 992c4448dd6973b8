"""Slips of the finger and of the pen, and screens that must not go stale."""

import re
from functools import partial

from playwright.sync_api import expect

from harness.browsing import SMALL, button, dialog, pick_game, tap, visit
from harness.running import eventually
from harness.scenes import CLUB, roll, throw_surely


def type_sums(station, *sums):
    for said in sums:
        station.host.move("roll", dice={"doubles": True} if said == "doubles" else {"sum": said})


def test_the_screens_outlive_a_bell_that_is_taken_back(station, visitors):
    station.start("bunco-party", CLUB[:8], ways=["phone", "camera"])
    station.host.move("start_round")
    tv = visitors.open(station, guest=True, size=SMALL)
    roll(station, "111")
    station.report([1, 2, 3])
    station.host.move("undo_roll", table=1)
    expect(tv.locator(".team .points")).to_have_text(["0", "0", "1", "0"])
    expect(tv.locator(".foot .name")).to_have_text("Esme")


def test_a_screen_that_fails_to_draw_comes_back_with_the_next_state(station, visitors):
    station.start()
    tv = visitors.open(station, size=SMALL)
    tv.evaluate("() => { window.sound = BigInt; BigInt = () => { throw new Error('a fault') } }")
    roll(station, "34")
    expect(tv.get_by_role("heading", level=1)).to_have_text("This screen failed")
    tv.evaluate("() => { BigInt = sound }")
    roll(station, "12")
    expect(tv.locator(".pot .figure")).to_have_text("73")
    assert visitors.problems
    assert all("a fault" in problem for problem in visitors.problems)
    visitors.problems.clear()


def test_open_screens_follow_an_undo_a_new_pin_and_a_station_that_comes_back(station, visitors):
    station.start(safe_rolls=1)
    type_sums(station, 5, 7, 4)
    for _ in range(2):
        station.host.move("undo")
    page = visitors.open(station, "log")
    expect(page.get_by_label("Round", exact=True)).to_have_value("Round 1")

    visit(page, "station")
    tap(page, "Show it")
    station.host.post("/station", json={"type": "new_pin"})
    expect(page.locator(".code")).to_have_text(station.pin)

    page.context.set_offline(True)
    visit(page, "records")
    expect(page.get_by_role("main")).to_contain_text("does not answer")
    page.context.set_offline(False)
    expect(page.get_by_role("main")).to_contain_text("Records begin")


def test_a_double_tap_scores_once_and_another_key_counts_at_once(station, visitors):
    station.start()
    host = visitors.open(station, "host")
    host.evaluate("hurry()")
    for key, after_ms in (("5", 0), ("5", 180), ("6", 0), ("6", 500)):
        host.evaluate(f"pass({after_ms})")
        tap(host, key)
    expect(host.locator(".pot .figure")).to_have_text("17")
    assert [line.sum for line in station.game.log] == [5, 6, 6]


def test_what_comes_under_a_finger_ignores_it_for_a_moment(station, visitors):
    station.start(players=["Ada", "Bo", "Cy"])
    roll(station, "34")
    phone = visitors.open(station, "play", guest=True)
    sent = []
    phone.on("request", lambda request: request.url.endswith("/play") and sent.append(request.post_data_json))
    phone.evaluate("hurry()")
    tap(phone, "Bo")
    phone.locator(".bank-button").click()
    phone.evaluate("pass(500)")
    roll(station, "12")  # a new pot must not hold the button up
    expect(phone.locator(".bank-button")).to_contain_text("73")
    assert sent == []
    with phone.expect_response("**/play"):
        phone.locator(".bank-button").click()

    station.start("bunco-party", CLUB[2:10], ways=["phone", "phone"])  # without Bo, who would keep his phone
    station.host.move("start_round")
    roll(station, "123", table=2)
    phone.evaluate("dawdle()")
    tap(phone, "Score table 2")
    expect(button(phone, "2 points")).to_be_visible()
    phone.evaluate("hurry()")
    roll(station, "111")
    tap(phone, "Confirm 1 to 0")
    tap(phone, "Take back the last roll")
    phone.evaluate("pass(500)")
    tap(phone, "Confirm 1 to 0")
    expect(phone.get_by_role("main")).to_contain_text("Totals are in")
    assert [request["type"] for request in sent] == ["bank", "confirm"]


def double_tap(page, control, meanwhile):
    """Twice on one spot, 180 ms apart by the page's clock. `meanwhile` waits for what the first tap does."""
    control.scroll_into_view_if_needed()
    box = control.bounding_box()
    spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.evaluate("hurry()")
    page.mouse.click(*spot)
    meanwhile()
    page.evaluate("pass(180)")
    page.mouse.click(*spot)
    page.evaluate("dawdle()")
    return spot


def test_a_double_tap_does_not_reach_what_a_question_had_covered(station, visitors):
    station.start(players=["Ada", "Bo", "Cy"])
    roll(station, "34")
    phone, sent = visitors.open(station, "play", guest=True), []
    phone.on("request", lambda request: request.url.endswith("/play") and sent.append(request.post_data_json))
    tap(phone, "Ada")
    tap(phone, "Bank for someone else too")
    spot = double_tap(phone, button(dialog(phone), "Bo"), expect(dialog(phone)).to_be_hidden)
    assert phone.evaluate(
        "([x, y]) => document.elementFromPoint(x, y).closest('.bank-button') !== null", spot
    )
    expect(phone.get_by_role("main")).to_contain_text("The host is asked for Bo's seat")
    assert sent == []


def test_a_double_tap_on_a_prize_ticks_it_once(station, visitors):
    host = visitors.open(station, "new")
    pick_game(host, "Bunco party")
    host.get_by_text("Prizes:").click()
    box = host.get_by_role("checkbox", name="First Bunco")
    for control, ticked in ((box, True), (host.get_by_text("First Bunco"), False)):
        double_tap(host, control, partial(expect(box).to_be_checked, checked=ticked))
        assert box.is_checked() == ticked


def test_a_list_is_taken_however_it_was_written_down(station, visitors):
    host = visitors.open(station, "new")
    host.get_by_label("Add players").fill(
        "1. Anna\n2) Ann A\n• Bo; Cy\u2028- Dee-Dee\v3 Kings\uff0c-_-\nann  a"
    )
    tap(host, "Add")
    expect(host.locator(".refused")).to_contain_text("Ann A is already on the list")
    names = [player.name for player in eventually(lambda: station.state.set_up).players]
    assert names == ["Anna", "Ann A", "Bo", "Cy", "Dee-Dee", "3 Kings", "-_-"]


def test_what_is_typed_for_a_group_outlasts_a_reload(station, visitors):
    station.host.post("/groups", json={"name": "Tuesdays"}).raise_for_status()
    host = visitors.open(station)
    for address, label in (("groups/1", "Name of the group"), ("new/1", "Name of the rules")):
        visit(host, address)
        if address == "new/1":
            host.get_by_text("Save these rules and prizes").click()
            eventually(lambda: station.state.set_up)
        host.get_by_label(label).fill("Half typ")
        host.reload()
        expect(host.get_by_label(label)).to_have_value("Half typ")


def test_no_typed_name_and_no_choice_is_lost_while_setting_up(station, visitors):
    host, tv = visitors.open(station, "new"), visitors.open(station, size=SMALL)
    pick_game(host, "Bunco party")
    names = host.get_by_label("Add players")
    names.fill("\r\n".join([*CLUB[:3], "x" * 41, *CLUB[3:7]]))
    tap(host, "Add")
    expect(host.locator(".refused")).to_have_text("A name can have at most 40 characters.")
    expect(tv.locator(".guests .name")).to_have_text(CLUB[:7])
    tap(host.get_by_role("group", name="Table 2"), "Paper")
    eventually(lambda: station.state.set_up.ways == ("camera", "paper"))
    host.reload()
    expect(names).to_have_value("x" * 41)

    names.fill("Zed, Yo")
    tap(host, "Start Bunco party")
    expect(button(host, "Start round 1")).to_be_visible()
    assert [row.name for row in station.game.standings] == [*CLUB[:7], "Zed", "Yo"]
    assert [table.way for table in station.game.tables] == ["camera", "paper", "phone"]


def test_the_podium_outlasts_a_look_at_new_game_and_a_seat_press(station, visitors):
    station.start(rounds=1, safe_rolls=1)
    type_sums(station, 8)
    host, tv = visitors.open(station, "host"), visitors.open(station, size=SMALL)
    tap(host, "End game")
    expect(dialog(host)).to_contain_text("The pot of 8 is lost: Ada and Bo have not banked.")
    tap(dialog(host), "Cancel")
    station.press(1)
    type_sums(station, 7)
    visit(host, "new")
    expect(button(host, "Start Bank")).to_be_disabled()
    visit(host, "host")
    station.now_s += 11
    station.panel.virtual.tap(3)
    expect(tv.locator(".next-game")).to_be_visible()
    expect(tv.get_by_role("heading", level=1)).to_have_text("Ada wins!")
    tap(host, "Rematch")
    expect(tv.locator(".pot")).to_be_visible()

    visit(host, "history/2")
    tap(host, "Delete")
    expect(dialog(host).get_by_role("heading")).to_have_text("Delete the game that is being played?")


def test_a_late_bank_is_counted_from_the_table_view_or_under_host(station, visitors):
    station.start(players=["Ada", "Bo", "Cy"], safe_rolls=1)
    page = visitors.open(station, size=SMALL)
    roll(station, "34")
    throw_surely(station, [6, 1], presses=[(0.3, 2), (0.4, 3)])
    for address, scores in (("table", {"Cy": 70}), ("host", {"Bo": 70, "Cy": 70})):
        visit(page, address)
        with page.expect_response("**/play"):
            tap(page, "Count it")
        assert {row.name: row.score for row in station.game.standings if row.score} == scores


def test_a_sum_is_corrected_as_a_sum_and_doubles_are_asked_about(station, visitors):
    station.start()
    type_sums(station, 7, 5, 4, "doubles")
    host = visitors.open(station, "log")
    host.locator(".line").filter(has_text="rolls 4").click()
    tap(dialog(host), "Change the dice")
    tap(dialog(host).locator(".sums"), "5")
    tap(dialog(host), "Make the change")
    eventually(lambda: station.game.bank.pot == 160)

    host.locator(".line").filter(has_text="rolls 7").click()
    tap(dialog(host), "Strike it out")
    tap(dialog(host), "4 and 4")
    tap(dialog(host), "Make the change")
    eventually(lambda: station.game.bank.pot == 18)


def test_a_table_goes_over_to_paper_hands_in_70_for_7_and_the_host_mends_it(station, visitors):
    station.start("bunco-party", CLUB[:7], ways=["phone", "phone"])
    station.host.move("start_round")
    roll(station, "111", table=2)
    station.host.move("set_way", table=2, way="paper")
    page = visitors.open(station, "play")
    tap(page, "Score table 2")
    expect(page.locator(".points")).to_have_text(["21+", "?"])
    roll(station, "111")
    expect(page.get_by_label("Buncos of Esme")).to_have_value("1")
    page.get_by_label("Points of Femi").fill("70")
    page.keyboard.press("Enter")
    visit(page, "more")
    visit(page, "play")
    page.get_by_label("Points of Esme").fill("4")
    tap(page, "Hand in the totals")
    expect(page.locator(".refused")).to_contain_text("Esme's points stood at 21")
    page.get_by_label("Points of Esme").fill("25")
    tap(page, "Hand in the totals")
    expect(page.locator(".points")).to_have_text(["25", re.compile("70$")])

    for move in ("confirm", "start_round"):
        station.host.move(move)
    roll(station, "345")
    visit(page, "log")
    page.get_by_label("Round", exact=True).select_option("Round 1")
    page.locator(".line").filter(has_text="Femi 70").click()
    tap(dialog(page), "Change the totals")
    page.get_by_label("Points of Femi").fill("7")
    tap(dialog(page), "Preview")
    expect(dialog(page).locator("tbody tr").filter(has_text="Score")).to_have_text(["FemiScore707"])
    tap(dialog(page), "Make the change")
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert {row.name for row in station.game.standings if row.wins} == {"Ada", "Carmen", "Esme", "Greta"}


def test_a_change_of_seat_is_asked_for_and_seen_and_a_leaver_comes_back(station, visitors):
    station.start(players=["Ada", "Bo", "Cy"])
    roll(station, "34")
    phone, tv = visitors.open(station, "play", guest=True), visitors.open(station, guest=True, size=SMALL)
    host = visitors.open(station, "people")
    tap(phone, "Ada")
    expect(tv.locator(".toast")).to_have_text("A phone now plays for Ada.")
    with phone.expect_response("**/play"):
        phone.locator(".bank-button").click()
    tap(phone, "Not you? Change seat")
    tap(phone, "Bo")
    tap(host, "Allow it")
    expect(tv.locator(".toast")).to_have_text("Ada now plays for Bo.")
    expect(phone.locator(".me .name")).to_have_text("Bo")

    station.host.move("leave", player="Cy")
    tap(host, "Cy comes back")
    expect(host.locator(".toast")).to_have_text("Cy is at seat 3.")
    station.host.move("pause")
    expect(tv.get_by_alt_text("QR code to join")).to_be_visible()


def test_a_half_typed_paper_game_is_neither_saved_nor_lost_and_can_be_changed(station, visitors):
    page = visitors.open(station, "paper")
    pick_game(page, "Bunco")
    page.get_by_label("Name 2").focus()
    page.keyboard.type("Ada\n70\n1\n\n\n\u200b\n30\n")
    page.reload()
    expect(page.get_by_label("Buncos 2")).to_have_value("1")
    tap(page, "Save the game")
    expect(page.locator(".refused")).to_contain_text("A name needs a letter")
    expect(page.get_by_label("Name 3")).to_be_focused()
    assert station.host.get("/games").json() == []
    page.get_by_label("Name 3").fill("Bo")
    tap(page, "Save the game")

    page.get_by_role("link", name="Change it").click()
    page.get_by_label("Score 1").fill("27")
    tap(page, "Save the changes")
    expect(page.get_by_role("heading", level=1)).to_have_text("Bunco: Bo wins!")
    assert [row["buncos"] for row in station.host.get("/games").json()[0]["standings"]] == [0, 1]
    visit(page, "paper")
    expect(page.get_by_label("Name 2")).to_have_value("")
