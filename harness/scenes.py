"""A tour of every screen, with few players and with many, long names and an eleven-digit pot.

Each tour plays on a station and stops at scenes, which tests check and benchmarks/screenshots.py draws.
"""

import random
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from harness.browsing import TV, dialog, tap, visit
from harness.running import eventually
from harness.stepped_server import stepped_station
from service.capture import CameraState, CaptureStatus
from service.capture.footage import WHOLE_VIEW
from vision.reading import Reason

PHOTO = next(Path(__file__).parents[1].glob("fixtures/images/throw-003/*.full.jpg"))
FRIENDS = ["Ada", "Bo", "Carmen", "Dev", "Esme", "Femi"]
CROWD = [
    "Wolfeschlegelsteinhausenbergerdorff Jr.",
    "Maximiliana Featherstonehaugh",
    "Grandma Józefina",
    "WWWWWWWWWWWWWWWWWWWW",
    "Bo",
    "Uncle Bartholomew III",
    "Nguyễn Thị Minh Khai",
    "نور الهدى",
]
CLUB = [*FRIENDS, "Greta", "Hana", "Ines", "Jo", "Kit", "Lucia", "Mei"]
HALL = [*CROWD, *(f"{name} {initial}." for initial in "ABCD" for name in CLUB[:10])]
BALLROOM = [*CROWD, *(f"{name} {initial}." for initial in "ABCDEFGHIJKLMNOP" for name in CLUB[:12])]


@dataclass(frozen=True)
class Screen:
    name: str
    address: str
    shows: str
    """A selector that is there once the scene is."""
    guest: bool = False
    act: Callable | None = None
    """Given the page, once it is at the address."""


def play_bank(station, dice, rounds):
    """Whole rounds, in which each player banks at a pot of their own."""
    last = station.state.game.round + rounds
    nerve = {}
    while (game := station.state.game).phase != "finished" and game.round < last:
        still_in = [seat.name for seat in game.tables[0].seats if seat.playing]
        scared = [
            n for n in still_in if game.bank.pot > nerve.setdefault((game.round, n), dice.randint(40, 260))
        ]
        if scared:
            station.host.move("bank", player=scared[0])
        else:
            station.host.roll(dice.randint(1, 6), dice.randint(1, 6))


def roll(station, *rolls, table=1):
    for faces in rolls:
        station.host.roll(*map(int, faces), table=table).raise_for_status()


def bank(station):
    host = station.host
    yield Screen("idle", "table", ".wordmark")
    yield Screen("become-host", "host", ".pin", guest=True)
    yield Screen("no-game", "play", ".empty", guest=True)
    players = [{"name": name, "seat": seat if seat < 5 else None} for seat, name in enumerate(FRIENDS, 1)]
    host.ask("set_up", game="bank", players=players, rules={"rounds": 10})
    yield Screen("gathering", "table", ".guests li")
    yield Screen("new-game", "new", ".roster li")

    station.start("bank", FRIENDS, rounds=10)
    play_bank(station, random.Random(4), 6)
    roll(station, "34", "65", "42", "53")
    host.move("bank", player="Dev")
    yield Screen("doubled", "table", ".moment", guest=True, act=lambda _: roll(station, "55"))
    host.move("bank", player="Bo")
    roll(station, "63")
    yield Screen("table", "table", ".pot", guest=True)
    yield Screen("host", "host", ".sums")
    yield Screen("seats", "play", ".person", guest=True)
    yield Screen("seat", "play", ".bank-button", guest=True, act=lambda page: tap(page, "Ada"))
    yield Screen("log", "log", ".log li")
    yield Screen("line", "log", "dialog", act=lambda page: page.locator(".line").nth(3).click())
    yield Screen("preview", "log", ".changes", act=_preview_a_strike)
    yield Screen("people", "people", ".lines")
    yield Screen("seven", "table", ".moment", guest=True, act=lambda _: roll(station, "61"))
    play_bank(station, random.Random(5), 4)
    yield Screen("podium", "table", ".deciding", guest=True)
    yield Screen("result", "history/1", ".deciding")


def highlights(station):
    station.mark_tray(WHOLE_VIEW)
    station.start("bank", FRIENDS[:4], rounds=6)
    play_bank(station, random.Random(4), 3)
    roll(station, "34", "65", "42", "55")
    yield Screen("replay", "table", ".replay.over", guest=True, act=lambda page: _photo_finish(station, page))
    yield Screen("log-replay", "log", ".replay.over", guest=True, act=_replay_from_the_log)
    play_bank(station, random.Random(5), 2)
    yield Screen("story", "table", ".story li", act=_wait_for_the_story)
    yield Screen("story-picture", "story/1", ".story-picture img", guest=True)


def _photo_finish(station, page):
    visit(page, "more")
    tap(page, "Show them")
    visit(page, "table")
    station.throw((3, 4), presses=[(-0.45, 2), (0.3, 3)])
    page.locator(".moment").wait_for()
    eventually(lambda: page.evaluate("moments.pop()?.(), !document.querySelector('.moment')"))


def _replay_from_the_log(page):
    page.locator(".line").first.click()
    tap(dialog(page), "Replay")


def _wait_for_the_story(page):
    page.set_viewport_size(TV)
    visit(page, "more")
    page.evaluate("turnOver = null")
    visit(page, "table")
    page.wait_for_function("() => turnOver !== null")
    page.evaluate("turnOver()")


def _preview_a_strike(page):
    page.locator(".line").nth(2).click()
    tap(dialog(page), "Strike it out")


def extremes(station):
    station.start("bank", ["Ada", "Bo"])
    yield Screen("two-players", "table", ".pot")
    station.host.move("pause")
    yield Screen("paused", "table", ".paused")
    game = station.start("bank", CROWD)
    roll(station, "34", "34", "34", *["66"] * 26)
    for player in CROWD[:3]:
        station.host.move("bank", player=player)
        roll(station, "11")
    roll(station, "43", "34", "34", "34", *["66"] * 26)
    station.host.move("bank", player=CROWD[3])
    yield Screen("eight-players", "table", ".pot")
    yield Screen("eight-host", "host", ".sums")
    yield Screen("eight-seat", "play", ".bank-button", guest=True, act=lambda page: tap(page, CROWD[0]))
    station.guest().post("/access/host-request")
    yield Screen("host-request", "table", ".host-request")
    station.wait(0.6)
    station.tap()
    station.host.move("end_game")
    yield Screen("eight-podium", "table", ".deciding")
    yield Screen("eight-result", f"history/{game}", ".chart")
    yield Screen("history", "history", ".past")
    yield Screen("records", "records", "tbody tr")
    yield Screen("fairness", "fairness", ".bars")
    yield Screen("paper", "paper", ".entries")
    station.host.ask("set_up", game="bunco-party", players=[{"name": name} for name in HALL])
    yield Screen("hall-gathering", "table", ".guests li")


def big_tables(station):
    host = station.host
    station.start("bank", FRIENDS[:4], rounds=10, show_chances=True)
    play_bank(station, random.Random(4), 6)
    roll(station, "34", "65", "42", "55")
    host.move("bank", player="Dev")
    yield Screen("chances", "table", ".chances:not(.old)", guest=True)
    yield Screen("your-roll", "play", ".chances:not(.old)", True, _sit(station.game.tables[0].turn))
    yield Screen("second-seat", "play", ".several .chances:not(.old)", True, _sit_too(station, "Dev"))
    for name, players, chances in (("eleven", CLUB[:11], False), ("sixteen", HALL[:16], True)):
        station.start("bank", players, show_chances=chances)
        play_bank(station, random.Random(6), 1)
        roll(station, "34", "65", "42", "55")
        host.move("bank", player="Bo")
        yield Screen(name, "table", ".chances:not(.old)" if chances else ".big-table")
    for chances in (False, True):
        game = station.start("bank", HALL[:24], show_chances=chances)
        for player in HALL[2:24:4]:
            roll(station, "34" if player == HALL[2] else "66")
            host.move("bank", player=player)
        yield Screen(
            "24-chances" if chances else "24", "table", ".chances:not(.old)" if chances else ".packed"
        )
    station.report([2, 3], Reason.GLARE)
    yield Screen("24-doubt", "table", ".doubt img")
    station.tap()
    throw_surely(station, [6, 1], presses=[(-0.2, 1), *((0.25, seat) for seat in (2, 4, 5, 6, 8))])
    yield Screen("24-late", "table", ".late")
    yield Screen("24-host", "host", ".sums")
    roll(station, "34")
    host.move("end_game")
    yield Screen("24-podium", "table", ".deciding")
    yield Screen("24-result", f"history/{game}", ".deciding")
    station.start("bunco", FRIENDS)
    yield Screen("bunco-your-roll", "play", ".your-roll", True, _sit("Ada"))


def _sit(player):
    return lambda page: tap(page, player)


def _sit_too(station, player):
    def act(page):
        tap(page, "Bank for someone else too")
        tap(dialog(page), player)
        (request,) = eventually(lambda: station.state.phones.seat_requests)
        station.host.post("/access/seats", json={"type": "allow", **dict(request)}).raise_for_status()

    return act


def play_bunco(station, dice, rolls, table=1):
    for _ in range(rolls):
        station.host.roll(*(dice.randint(1, 6) for _ in range(3)), table=table)


def bunco(station):
    station.start("bunco", FRIENDS)
    roll(station, "111", "222")
    play_bunco(station, random.Random(1), 70)
    roll(station, "353")
    yield Screen("bunco", "table", ".lane", guest=True)
    yield Screen("bunco-host", "host", ".outcomes")
    yield Screen("bunco-moment", "table", ".moment", guest=True, act=lambda _: roll(station, "333"))
    station.start("bunco", HALL[:16], sets=2)
    play_bunco(station, random.Random(2), 40)
    yield Screen("bunco-sixteen", "table", ".lane")
    station.host.roll(1, 1, 1)
    station.host.move("end_game")
    yield Screen("bunco-podium", "table", ".awards")
    yield Screen("bunco-result", "history/2", ".chart")
    yield Screen("bunco-records", "records", "tbody tr")
    station.start("bunco", FRIENDS)
    station.host.move("end_game")
    yield Screen("no-winner", "table", ".uncounted")


def farkle(station):
    host = station.host
    players = [{"name": name} for name in FRIENDS[:4]]
    host.ask("set_up", game="farkle", players=players)
    yield Screen("farkle-new-game", "new", ".roster li")
    station.start("farkle", FRIENDS[:4], target=3000, three_farkles=500)
    yield Screen("farkle-start", "table", ".waiting", guest=True)
    roll(station, "223346", "666234", "123456", "223346", "444152", "223346", "223346")
    roll(station, "123446", "52223")
    yield Screen("farkle-table", "table", ".kept", guest=True)
    yield Screen("farkle-host", "host", ".picked")
    yield Screen("farkle-seat", "play", ".keeps", True, _sit("Carmen"))
    yield Screen("farkle-preview", "log", ".bullets", act=_preview_no_first_roll)
    yield Screen("farkle-hot-dice", "table", ".moment", guest=True, act=lambda _: roll(station, "1"))
    yield Screen("farkle-moment", "table", ".moment", guest=True, act=lambda _: roll(station, "223346"))
    roll(station, "223346", "223346", "222333")
    yield Screen("farkle-last-turn", "table", ".moment", True, lambda _: host.move("bank", player="Bo"))
    roll(station, "111555")
    station.report((1, 2, 3, 4, 6, 6), Reason.PUT_DOWN)
    yield Screen("farkle-to-beat", "table", ".offer")
    station.report((1, 2, 3, 4, 6, 6), Reason.GLARE)
    yield Screen("farkle-doubt", "table", ".doubt")
    yield Screen("farkle-faces", "table", "dialog .picked", act=lambda page: tap(page, "Other faces"))
    host.move("dismiss", doubt=station.game.tables[0].doubt.id)
    roll(station, "223346", "223346", "223346")
    yield Screen("farkle-result", "history/1", ".chart")
    yield Screen("farkle-rules", "rules/farkle", ".example")
    station.start("farkle", HALL[:16])
    roll(station, "111555")
    yield Screen("farkle-sixteen", "table", ".keeps")


def _preview_no_first_roll(page):
    page.locator(".line", has_text="Carmen rolls 1").click()
    tap(dialog(page), "Strike it out")


def pig(station):
    station.start("pig", FRIENDS)
    for player, faces in zip(FRIENDS, ("6545", "41", "36625", "5"), strict=False):
        roll(station, *faces)
        station.host.move("bank", player=player)
    roll(station, *"636")
    yield Screen("pig", "table", ".pot", guest=True)
    yield Screen("pig-host", "host", ".pad")
    yield Screen("pig-seat", "play", ".bank-button", True, _sit("Esme"))
    station.start("pig", HALL[:16])
    roll(station, *"166")
    yield Screen("pig-sixteen", "table", ".big-table")


def free_roll(station):
    dice = random.Random(2)
    station.start("free-roll", [])
    for _ in range(40):
        station.host.roll(dice.randint(1, 6), dice.randint(1, 6))
    station.report([2, 6], Reason.PUT_DOWN)
    yield Screen("free-roll", "table", ".offer")
    yield Screen("free-roll-host", "host", ".faces")
    station.start("free-roll", [], dice="any")
    for count in [*range(1, 7)] * 4:
        station.host.roll(*(dice.randint(1, 6) for _ in range(count)))
    yield Screen("free-roll-six", "table", ".dense")
    station.host.move("end_game")
    yield Screen("free-roll-over", "table", ".wordmark")


def party(station):
    host, dice = station.host, random.Random(3)
    game = station.start("bunco-party", CLUB, ways=["camera", "phone", "phone", "paper"])
    host.move("start_round")
    for table in (2, 3, 1):
        play_bunco(station, dice, 16, table)
    roll(station, "111")
    host.move("close_round")
    yield Screen("party-tables", "play", ".table-card", guest=True)
    station.guest().post("/access/place", json={"table": 3})
    yield Screen("party-seating", "table", ".table-card", guest=True)
    host.move("start_round")
    for table in (1, 2, 3):
        play_bunco(station, dice, 24, table)
    yield Screen("party-phone", "play", ".outcomes", guest=True, act=lambda page: tap(page, "Score table 2"))
    yield Screen("party", "table", ".table-card", guest=True)
    yield Screen("party-host", "host", ".outcomes")
    yield Screen("bell", "play", ".moment", guest=True, act=lambda _: host.move("ring_bell"))
    host.move("confirm", table=1)
    yield Screen("party-bell", "table", ".foot.confirming")
    yield Screen("party-confirm", "play", "summary", guest=True)
    yield Screen("party-paper", "host", ".entries", act=lambda page: tap(page, "4"))
    host.move("close_round")
    host.move("end_game")
    yield Screen("party-awards", "table", ".awards", guest=True)
    yield Screen("sheets", f"history/{game}/sheets", ".sheet")
    station.start("bunco-party", HALL)
    yield Screen("hall-seating", "table", ".table-card")
    host.move("start_round")
    for table in range(1, 13):
        play_bunco(station, dice, 4, table)
    yield Screen("hall", "table", ".table-card")
    yield Screen("rules", "rules", ".example")


def clubs(station):
    host = station.host
    awards = ("wins", "buncos", "losses", "triples", "wipeouts")
    prizes = {f"most_{count}": "" for count in awards} | {"highest_score": "", "first_bunco": "Ten dollars"}
    prizes |= {"travelling_die": "A basket of the season's very best fruit"}
    rules = {"wipeout": True, "first_target": 2}
    players = [{"name": name} for name in CLUB[:4]]
    host.ask(
        "set_up",
        game="bunco-party",
        players=players,
        rules=rules | {"by_team": True, "rank_by": "wins"},
        prizes=prizes,
    )
    yield Screen("club-set-up", "new", ".prizes li", act=_unfold)
    station.start("bunco", FRIENDS, prizes=prizes, **rules)
    roll(station, "222", "335", "444")
    yield Screen("wipeout", "table", ".moment", guest=True, act=lambda _: roll(station, "111"))
    yield Screen("club-bunco", "table", ".travelling-die", guest=True)

    game = station.start(
        "bunco-party", HALL[:12], ["camera", "phone", "paper"], prizes, by_team=True, **rules
    )
    yield Screen(
        "own-seat",
        "play",
        ".own-seat",
        True,
        lambda page: page.get_by_label("Who are you?").select_option("Bo"),
    )
    host.move("start_round")
    for team, outcome, by in (
        (0, "triple", "Bo"),
        (1, "wipeout", HALL[5]),
        (1, "bunco", HALL[5]),
        (0, "two", None),
    ):
        host.move("team_roll", table=2, team=team, outcome=outcome, by=by)
    yield Screen("counter", "play", ".counter", guest=True, act=lambda page: tap(page, "Score table 2"))
    roll(station, "222")
    yield Screen("who-won", "host", ".entries", act=lambda page: tap(page, "3"))
    totals = [{"name": name, "buncos": name == HALL[8], "triples": 0, "wipeouts": 0} for name in HALL[8:12]]
    host.move("totals", table=3, totals=totals, won=0)
    yield Screen("club-party", "table", ".travelling-die button")
    host.move("close_round")
    yield Screen("tables", "people", "details input", act=_unfold)
    yield Screen(
        "award", "table", ".moment.award", guest=True, act=lambda page: _read_an_award(station, page)
    )
    yield Screen("club-awards", "table", ".awards.many")
    yield Screen("club-result", f"history/{game}", ".awards")
    yield Screen("club-sheets", f"history/{game}/sheets", ".sheet")


def ballroom(station):
    host, dice = station.host, random.Random(6)
    prizes = {"most_wins": "", "most_buncos": "", "highest_score": "", "travelling_die": "The fuzzy die"}
    game = station.start("bunco-party", BALLROOM, ["camera", *["phone"] * 40, *["paper"] * 9], prizes)
    yield Screen("seat-finder", "table", ".seat-finder li", guest=True)
    host.move("start_round")
    for table in [*range(1, 40)] * 2:
        host.move("roll", table=table, dice={"outcome": dice.choice(["one", "two", "triple"])})
    yield Screen("tiles", "table", ".tile", guest=True)
    yield Screen("ballroom-arrival", "play", "select", guest=True)
    yield Screen("ballroom-host", "host", ".outcomes")
    yield Screen("ballroom-log", "log", ".log li")
    roll(station, "111")
    host.move("close_round")
    host.move("end_game")
    yield Screen("ballroom-podium", "table", ".awards", guest=True)
    yield Screen("ballroom-result", f"history/{game}", ".awards")


def _unfold(page):
    page.locator("summary").first.wait_for()
    page.evaluate("document.querySelectorAll('details').forEach((each) => (each.open = true))")
    page.locator("details input").last.scroll_into_view_if_needed()


def _read_an_award(station, page):
    station.host.move("end_game")
    page.locator(".moment").wait_for()
    while not page.locator(".moment.award").count():
        page.evaluate("moments.splice(0).forEach((end) => end())")


def rulings(station):
    station.start("bank", FRIENDS, rounds=10)
    roll(station, "34", "65", "42")
    throw_surely(station, [6, 1], presses=[(-0.2, 1), (-0.1, 2), (0.25, 3)])
    yield Screen("photo-finish", "table", ".finish")
    station.report([2, 6], Reason.PUT_DOWN)
    yield Screen("photo-finish-and-offer", "table", ".finish ~ .offer img")
    station.host.move("pause")
    station.throw([2, 5])
    station.host.move("resume")
    yield Screen("set-aside", "table", ".set-aside")
    station.wait(2)
    station.capture.doubt = Reason.GLARE
    station.throw([5, 3])
    yield Screen("doubt", "table", ".doubt img")
    yield Screen("doubt-host", "host", ".doubt img")
    yield Screen("faces", "host", ".faces", act=lambda page: tap(page, "Other faces"))
    station.host.roll(5, 3)
    yield Screen("pictures", "log", "dialog img", act=lambda page: page.locator(".line").first.click())
    station.start("bunco-party", CLUB)
    station.host.move("start_round")
    station.throw([1, 4, 4])
    station.capture.status = CaptureStatus(
        CameraState.FAULT, "The camera sends no pictures. Check its cable."
    )
    station.wait(0.1)
    yield Screen("party-doubt", "table", ".doubt img")


def offers(station):
    station.host.ask("set_up", players=[{"name": name} for name in FRIENDS[:2]], cup=True)
    yield Screen("cup-set-up", "new", ".roster li")
    station.start("bank", FRIENDS, rounds=10)
    roll(station, "34", "65", "42")
    station.report([2, 6], Reason.PUT_DOWN)
    yield Screen("offer", "table", ".offer img", guest=True)
    yield Screen("offer-own-screen", "table", ".offer img")
    yield Screen("offer-host", "host", ".offer img")
    station.tap()
    station.report([3, 5], Reason.PUT_DOWN)
    station.tap()
    yield Screen("cup-suggestion", "table", ".suggestion")
    yield Screen("cup-suggestion-host", "host", ".suggestion")
    station.report([4, 4], Reason.UNSEEN)
    yield Screen("unseen", "table", ".doubt img")
    station.report([1, 4], Reason.PUT_DOWN)
    yield Screen("doubt-and-offer", "table", ".offer img")
    station.tap()
    station.report([6, 1])
    station.report([2, 3])
    station.report([5, 5], Reason.PUT_DOWN)
    yield Screen("set-aside-and-offer", "table", ".set-aside ~ .offer img")
    station.host.move("pause")
    yield Screen("paused-offer", "table", ".paused ~ .offer img")
    station.start("bunco", HALL[:16])
    station.report([1, 1, 5], Reason.PUT_DOWN)
    yield Screen("bunco-offer", "table", ".offer img")
    station.start("bunco", FRIENDS)
    station.host.move("pause")
    station.report([2, 3, 6])
    station.host.move("resume")
    station.report([1, 1, 5], Reason.PUT_DOWN)
    yield Screen("bunco-set-aside-and-offer", "table", ".set-aside ~ .offer img")
    station.start("bunco-party", CLUB)
    station.host.move("start_round")
    station.report([1, 4, 4], Reason.PUT_DOWN)
    yield Screen("party-offer", "table", ".offer img")
    yield Screen("party-offer-phone", "play", ".offer img", True, lambda page: tap(page, "Score table 1"))


def slips(station):
    host = station.host
    yield Screen("bad-name", "new", ".refused", act=_add_a_name_twice)
    station.start("bank", FRIENDS, rounds=1)
    for said in ({"sum": 7}, {"sum": 5}, {"sum": 5}, {"doubles": True}):
        host.move("roll", dice=said)
    yield Screen("change-a-sum", "log", "dialog .sums", act=_correcting(-1, "Change the dice"))
    yield Screen("which-doubles", "log", "dialog + dialog .people-grid", act=_correcting(-1, "Strike it out"))
    phone = station.guest()
    phone.post("/access/place", json={"player": "Ada"})
    phone.move("bank", player="Ada")
    phone.post("/access/place", json={"player": "Bo"})
    host.move("leave", player="Femi")
    yield Screen("seat-request", "table", ".suggestion")
    yield Screen("seat-request-people", "people", ".suggestion")
    throw_surely(station, [6, 1], presses=[(0.25, 3)])
    station.now_s += 11
    for seat in (1, 2):
        station.panel.virtual.tap(seat)
    yield Screen("late-at-the-podium", "table", ".late ~ .next-game")
    station.start("bunco-party", CLUB[:7], ways=["phone", "phone"])
    host.move("start_round")
    roll(station, "111", table=2)
    host.move("set_way", table=2, way="paper")
    roll(station, "111")
    yield Screen("over-to-paper", "host", ".entries", act=lambda page: tap(page, "2"))
    host.move("close_round")
    yield Screen("between-rounds", "host", ".summary")
    yield Screen("change-totals", "host", ".entries", act=lambda page: tap(page, "Change the totals"))


def _add_a_name_twice(page):
    page.get_by_label("Add players").fill("Ada, Bo, ada")
    tap(page, "Add")


def _correcting(line, action):
    def act(page):
        page.locator(".line").nth(line).click()
        tap(dialog(page), action)

    return act


def groups(station):
    host, dice = station.host, random.Random(6)
    yield Screen("no-groups", "groups", "form")
    for name, roster in (("Tuesday Bunco", CLUB[:12]), (CROWD[0], CROWD)):
        host.post("/groups", json={"name": name, "roster": roster})
    for name, rules in (("Summer", {"sets": 1}), ("Our rules", {"sets": 2, "rank_by": "wins"})):
        saved = {"type": "save_rules", "name": name, "set_up": {"game": "bunco-party", "rules": rules}}
        host.post("/groups/1", json=saved)
    for month in range(1, 7):
        scores = [
            {
                "name": name,
                "score": dice.randint(60, 190),
                "wins": wins,
                "losses": 12 - wins,
                "buncos": wins // 4,
            }
            for name in dice.sample(CLUB, 12)
            for wins in [dice.randint(2, 10)]
        ]
        paper = {
            "game": "bunco-party",
            "rules": {"sets": 2},
            "started": f"2026-0{month}-10",
            "scores": scores,
        }
        game = host.post("/history/paper", json=paper).json()["id"]
        substitutes = [row["name"] for row in scores if row["name"] == CLUB[12]]
        host.post(f"/games/{game}/group", json={"group": 1, "substitutes": substitutes})
    host.post("/history/renames", json={"old": "Jo", "new": "Josephine"})
    yield Screen("groups", "groups", ".past")
    yield Screen("group", "groups/1", ".lines small")
    yield Screen("season", "season/1", ".season", guest=True)
    yield Screen("game-in-season", "history/1", ".options .name")
    yield Screen("names", "names", ".renames")
    yield Screen("rename", "names", "dialog input", act=lambda page: tap(page, "Rename Ada"))
    players = [{"name": name} for name in CLUB[5:]]
    host.ask("set_up", game="bunco-party", players=players, group=1, substitutes=[CLUB[12]])
    yield Screen("group-set-up", "new", ".group-choice")


def throw_surely(station, faces, presses=()):
    """If the reader asks, the host answers."""
    station.throw(faces, presses=presses)
    if doubt := station.game.tables[0].doubt:
        station.host.move("settle", doubt=doubt.id, dice={"faces": faces})


def hardware(station):
    station.start("bank", FRIENDS[:4], rounds=10)
    roll(station, "52")
    throw_surely(station, [6, 4])
    yield Screen("tray", "table", ".tray img", act=_show_the_tray)
    station.host.move("end_game")
    yield Screen("camera", "camera", ".corner", act=_mark_the_tray)
    station.host.post(
        "/buttons/press", json={"device": "Xbox Wireless Controller", "gamepad": 0, "button": "A"}
    )
    station.host.post("/buttons", json={"type": "ask", "seat": 2})
    yield Screen("buttons", "buttons", ".asked")
    yield Screen("first-start", "start", ".choice")
    yield Screen("station", "station", ".welcome")
    yield Screen("more", "more", ".invitation")
    yield Screen("phone-cameras", "phone-cameras", "dialog .qr", act=lambda page: tap(page, "Show its code"))
    yield Screen("become-camera", "phone-camera/2/key/8443", ".photo-steps")
    yield Screen("try-dice", "try", ".photo-steps")
    yield Screen("tried-dice", "try", ".found", act=_try_a_photo)


def _mark_the_tray(page):
    """The first picture may move the buttons."""
    eventually(lambda: page.evaluate("document.querySelector('.outline img')?.naturalWidth"))
    tap(page, "Rectangle")


def _try_a_photo(page):
    page.locator("input[type=file]").last.set_input_files(PHOTO)


def _show_the_tray(page):
    tap(page, "Show the virtual tray")
    eventually(lambda: page.evaluate("document.querySelector('.tray img')?.naturalWidth") == 480)


TOURS = (bank, extremes, big_tables, bunco, party, clubs, ballroom, rulings, offers, slips, groups, hardware)
TOURS += (farkle, pig, free_roll, highlights)

# Between scenes a page is hidden, as a phone in a pocket is, so that it misses the moments on the way.
# A moment that it does see stays until the scene is left, and the podium until `turnOver()`.
STAGE_HAND = """{
    const later = setTimeout;
    window.moments = [];
    window.setTimeout = (what, ms) => {
        if (ms === 7000) return later(what);  // a tap leaves the TV calm
        if (ms === 15000) return void (window.turnOver = what);
        return ms > 1500 && ms <= 5000 ? -moments.push(what) : later(what, ms);
    };
    window.hide = (hidden) => {
        Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
    };
}"""
LEAVE = """async () => {
    hide(true);
    location.hash = "more";
    while (document.querySelector(".moment")) {
        moments.pop()?.();
        await new Promise(requestAnimationFrame);
    }
}"""
# Past every entrance, and in the middle of every moment.
FREEZE = """async () => {
    await document.fonts.ready;
    for (const animation of document.getAnimations()) {
        animation.pause();
        animation.currentTime = 1300;
    }
}"""


def walk(tour, data_dir, visitors, *, motion=False, last=None):
    """Yields each scene with a page that shows it."""
    with stepped_station(data_dir, virtual=tour is hardware) as station:
        pages = [
            visitors.open(station, guest=guest, motion=motion, script=STAGE_HAND) for guest in (False, True)
        ]
        for page in pages:
            page.locator(".heading").click()  # The first tap turns the sound on.
            page.evaluate(LEAVE)
        for scene in tour(station):
            page = pages[scene.guest]
            page.evaluate("hide(false)")
            eventually(
                lambda page=page: "Live" in page.evaluate("document.querySelector('.bar').textContent")
            )
            visit(page, scene.address)
            if scene.act:
                scene.act(page)
            page.locator(scene.shows).first.wait_for()
            page.evaluate(FREEZE)
            yield scene, page
            if scene.name == last:
                break
            page.evaluate(LEAVE)
        visitors.close()
