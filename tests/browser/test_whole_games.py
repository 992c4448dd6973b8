"""Whole games from pixels, against scores that are worked out here from the dice really thrown."""

import random
import re
from collections import Counter

from playwright.sync_api import expect

from harness.browsing import SMALL, button, pick_faces, pick_game, tap, visit
from harness.running import eventually

LEAST_HANDS_OFF = 0.9


class Camera:
    """Throws, and answers through the page with the true faces if the station asks."""

    def __init__(self, station, page):
        self._station, self._page = station, page
        self._throws = self._questions = 0

    def throw(self, faces=None, presses=()):
        thrown = self._station.throw(faces, presses=presses)
        self._throws += 1
        if self._station.game.tables[0].doubt:
            self._questions += 1
            tap(self._page.get_by_role("region", name="Doubtful roll"), re.compile("faces"))
            pick_faces(self._page, thrown.faces, "Score these")
            eventually(lambda: not self._station.game.tables[0].doubt)
        return thrown.faces

    def assert_mostly_hands_off(self):
        assert self._throws - self._questions >= LEAST_HANDS_OFF * self._throws


def set_up(page, game, names):
    visit(page, "new")
    pick_game(page, game)
    page.get_by_label("Add players").fill(", ".join(names))
    page.keyboard.press("Enter")
    expect(page.get_by_role("list", name="Playing order").get_by_role("listitem")).to_have_count(len(names))


def assert_final_standings(page, merits):
    """`merits` maps each name, in playing order, to what it is ranked by: its score first."""
    order = sorted(merits, key=merits.get, reverse=True)
    board = page.get_by_role("list", name="Final standings")
    expect(board.locator(".name")).to_have_text(order)
    expect(board.locator(".score")).to_have_text([f"{merits[name][0]:,}" for name in order])
    ranks = [1 + sum(other > merits[name] for other in merits.values()) for name in order]
    expect(board.locator(".rank")).to_have_text([re.compile(rf"^{rank}\D") for rank in ranks])


def next_pot(pot, roll_number, faces):
    """None when the round is lost."""
    if roll_number <= 3:
        return pot + (70 if sum(faces) == 7 else sum(faces))
    return None if sum(faces) == 7 else pot * 2 if faces[0] == faces[1] else pot + sum(faces)


def test_ten_rounds_of_bank_for_four_from_pixels_and_mock_pins(station, visitors):
    seats = {"Ada": 3, "Bo": 1, "Cy": 8, "Di": 5}
    page = visitors.open(station, size=SMALL)
    set_up(page, "Bank", seats)
    tap(page.get_by_role("group", name="Rounds"), "10")
    eventually(lambda: station.state.set_up.rules.get("rounds") == 10)
    for seat in seats.values():
        station.press(seat)
    expect(button(page, "Free seat 5 of Di")).to_be_visible()
    tap(page, "Start Bank")

    camera, luck = Camera(station, page), random.Random(1)
    scores, endings = dict.fromkeys(seats, 0), Counter()
    for number in range(1, 11):
        expect(page.get_by_role("banner")).to_contain_text(f"Round {number} of 10")
        pot, rolls, playing = 0, 0, list(seats)
        while playing and pot is not None:
            rolls += 1
            # One press in the air, which counts before this roll, and then perhaps some after it.
            early = [luck.choice(playing)] if rolls > 2 and len(playing) > 1 else []
            for name in early:
                scores[name] += pot
                playing.remove(name)
            pot = next_pot(pot, rolls, camera.throw(presses=[(-0.15, seats[name]) for name in early]))
            if pot is not None:
                expect(page.locator(".pot .figure")).to_have_text(f"{pot:,}")
                for name in [name for name in playing if rolls > 3 and luck.random() < 0.5]:
                    station.press(seats[name])
                    scores[name] += pot
                    playing.remove(name)
        endings[pot is None] += 1
        station.wait(2)

    assert len(endings) == 2, "the seed should bring both a 7 and a round in which everyone banks"
    assert_final_standings(page, {name: (score,) for name, score in scores.items()})
    expect(page.get_by_role("heading", level=1)).to_have_text(f"{max(scores, key=scores.get)} wins!")
    camera.assert_mostly_hands_off()

    tap(page, "Rematch")
    expect(page.get_by_role("banner")).to_contain_text("Round 1 of 10")
    expect(page.locator(".score")).to_have_text(["0"] * 4)


def worth(faces, target):
    """The points of a Bunco roll, and its key on a phone."""
    if len(set(faces)) == 1:
        return (21, "Bunco!") if faces[0] == target else (5, "Three of a kind")
    return faces.count(target), str(faces.count(target))


def loaded_dice(luck, target):
    """Fair dice take some forty throws a round, so these show three of a kind every other throw."""
    if luck.random() < 0.45:
        return [luck.choice([target, target, luck.randint(1, 6)])] * 3
    return [luck.randint(1, 6) for _ in range(3)]


class Tallies:
    def __init__(self, names):
        self.names = names
        self.score, self.buncos, self.wins, self.losses = (Counter() for _ in range(4))

    def add(self, name, points):
        self.score[name] += points
        self.buncos[name] += points == 21

    def assert_shown(self, page):
        assert_final_standings(page, {n: (self.score[n], self.buncos[n], self.wins[n]) for n in self.names})
        awards = {
            "Most wins": self.wins,
            "Most Buncos": self.buncos,
            "Highest score": self.score,
            "Most losses": self.losses,
        }
        for title, counts in awards.items():
            most = max(counts[name] for name in self.names)
            award = page.get_by_role("list", name="Awards").get_by_role("listitem").filter(has_text=title)
            expect(award.locator("small")).to_have_text(re.compile(f"^{most} "))
            shown = re.split(", | and ", award.locator("p").text_content())
            assert set(shown) == {name for name in self.names if counts[name] == most}


def test_a_game_of_bunco_at_one_table_from_pixels(station, visitors):
    names = ["Ada", "Bo", "Cy"]
    page = visitors.open(station, size=SMALL)
    set_up(page, "Bunco", names)
    tap(page, "Start Bunco")

    camera, luck, tallies, turn = Camera(station, page), random.Random(2), Tallies(names), 0
    for target, word in enumerate(["ones", "twos", "threes", "fours", "fives", "sixes"], 1):
        expect(page.get_by_role("heading", level=1)).to_have_text(f"Roll for {word}")
        race = dict.fromkeys(names, 0)
        while max(race.values()) < 21:
            roller = names[turn % len(names)]
            expect(page.locator(".turn-banner")).to_have_text(f"{roller} to roll")
            expect(page.locator(".lane .score")).to_have_text([str(points) for points in race.values()])
            points, _ = worth(camera.throw(loaded_dice(luck, target)), target)
            race[roller] += points
            tallies.add(roller, points)
            turn += points == 0 or race[roller] >= 21
        tallies.wins[roller] += 1
        tallies.losses.update(name for name in names if name != roller)

    tallies.assert_shown(page)
    camera.assert_mostly_hands_off()


class PartyTable:
    """Four seats and their points in one round. `throw` rolls the dice, and tells the station."""

    def __init__(self, seats, throw):
        self.seats, self._throw = seats, throw
        self.rolls, self._turn = {name: [] for name in seats}, 0

    def roll(self):
        points = self._throw()
        self.rolls[self.seats[self._turn % 4]].append(points)
        self._turn += points == 0
        return points

    def roll_off(self):
        while len(set(self.points)) == 1:
            for _ in range(4):
                while self.roll():
                    pass

    @property
    def points(self):
        return [sum(sum(self.rolls[name]) for name in self.seats[team::2]) for team in (0, 1)]

    @property
    def winners_and_losers(self):
        won = int(self.points[1] > self.points[0])
        return self.seats[won::2], self.seats[1 - won :: 2]


def next_seating(tables):
    winners, losers = zip(*(table.winners_and_losers for table in tables), strict=True)
    stay, arrive = [winners[0], *losers[1:]], [*winners[1:], losers[0]]
    return [staying + arriving for staying, arriving in zip(stay, arrive, strict=True)]


def assert_seating(page, seating):
    for card, seats in zip(page.locator(".table-card").all(), seating, strict=True):
        expect(card.locator(".team .name")).to_have_text(seats[0::2] + seats[1::2])


def hand_in_paper(host, table):
    tap(host.get_by_role("group", name="Table"), "4")
    for name, rolls in table.rolls.items():
        host.get_by_label(f"Points of {name}", exact=True).fill(str(sum(rolls)))
        if 21 in rolls:
            host.get_by_label(f"Buncos of {name}", exact=True).fill(str(rolls.count(21)))
    tap(host, "Hand in the totals")


class Party:
    """The camera reads the head table, two phones score the next two, and the last keeps paper."""

    def __init__(self, station, host, phones):
        self._station, self._host, self._phones = station, host, phones
        self.camera, self._luck, self.roll_offs = Camera(station, host), random.Random(3), 0

    def play_round(self, target, seating):
        throws = [lambda number=number: self._throw(number, target) for number in (1, 2, 3, 4)]
        head, *others = tables = [PartyTable(*pair) for pair in zip(seating, throws, strict=True)]
        for number, table in enumerate(others, 2):
            # Table 3 never gets to roll in round 2, and so is tied.
            for _ in range(0 if (target, number) == (2, 3) else 2):
                table.roll()
        while max(head.points) < 21:
            head.roll()

        for phone, table in zip(self._phones, others, strict=False):
            expect(phone.get_by_role("heading", level=1)).to_contain_text("The bell has rung")
            tap(phone, "Confirm {} to {}".format(*table.points))
            if len(set(table.points)) == 1:
                self.roll_offs += 1
                expect(phone.locator(".foot")).to_have_text("Tied: roll-off!")
                table.roll_off()
        others[-1].roll_off()
        hand_in_paper(self._host, others[-1])
        tap(self._host.get_by_role("group", name="Table"), "1")
        tap(self._host, "Confirm {} to {}".format(*head.points))
        return tables

    def _throw(self, table, target):
        if table == 1:
            return worth(self.camera.throw(loaded_dice(self._luck, target)), target)[0]
        points, key = worth([self._luck.randint(1, 6) for _ in range(3)], target)
        if table < 4:
            before = self._station.game
            tap(self._phones[table - 2], re.compile(f"^{key} "))
            eventually(lambda: self._station.game != before)
        return points


def test_a_party_of_thirteen_with_a_camera_two_phones_and_paper(station, visitors):
    names = ["Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy", "Jo", "Kit", "Lu", "Mo"]
    seating = [names[:4], *([*names[at : at + 3], f"Ghost {n}"] for n, at in enumerate((4, 7, 10), 1))]
    host, tv = visitors.open(station), visitors.open(station, guest=True, size=SMALL)
    set_up(host, "Bunco party", names)
    tap(host.get_by_role("group", name="Table 4"), "Paper")
    tap(host, "Start Bunco party")
    phones = [visitors.open(station, "play", guest=True) for _ in range(2)]
    for number, phone in enumerate(phones, 2):
        tap(phone, f"Score table {number}")

    party, tallies = Party(station, host, phones), Tallies(names)
    for target in range(1, 7):
        expect(tv.get_by_role("heading", level=1)).to_have_text(f"Round {target} Take your seats")
        assert_seating(tv, seating)
        if target % 2:
            tap(host, f"Start round {target}")
        else:
            station.tap()
        expect(tv.get_by_role("heading", level=1)).to_contain_text("Roll for")
        tables = party.play_round(target, seating)
        for table in tables:
            for name, rolls in table.rolls.items():
                for points in rolls:
                    tallies.add(name, points)
            tallies.wins.update(table.winners_and_losers[0])
            tallies.losses.update(table.winners_and_losers[1])
        seating = next_seating(tables)

    tallies.assert_shown(tv)
    assert party.roll_offs
    party.camera.assert_mostly_hands_off()

    host.get_by_role("link", name="Results").click()
    host.get_by_role("link", name="Score sheets").click()
    expect(host.locator(".sheet")).to_have_count(len(names))
    sheet = host.locator(".sheet").filter(has=host.get_by_role("heading", name="Mo", exact=True))
    expect(sheet.locator("tbody tr")).to_have_count(6)
    expect(sheet.locator("tbody td").last).to_have_text(str(tallies.score["Mo"]))
