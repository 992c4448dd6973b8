"""Two evenings of a club, with wipeouts, a substitute and scoring by team, all on the host's page."""

from playwright.sync_api import expect

from harness.browsing import TV, button, dialog, pick_game, tap, visit

MEMBERS = "Ada, Bo, Cy, Di, Eve, Fay, Gus, Hal"

# Worked out by hand, from the four rounds that are played below. Kit is a substitute.
HEADINGS = ["Player", "Place", "Played", "Games won", "Buncos", "Wins", "Losses", "Wipeouts"]
SEASON = """
    Cy   1st  2  0  1  3  1  1
    Eve  2nd  2  1  2  2  2  0
    Di   3rd  2  0  1  2  2  0
    Bo   4th  2  0  0  2  2  1
    Gus  4th  2  0  0  2  2  0
    Ada  6th  2  0  1  1  3  1
    Fay  7th  2  0  0  1  3  0
    Hal  7th  1  0  0  1  1  0
"""


def group(page, name):
    return page.get_by_role("group", name=name, exact=True)


def count(host, side, key, whose=None):
    tap(group(host, side), key)
    if whose:
        tap(dialog(host), whose)


def start_round(host, number):
    tap(host, f"Start round {number}")
    if number == 2:
        tap(host, "Last round")
        tap(dialog(host), "Make it the last")
    tap(group(host, "Table"), "1")


def finish_round(host, head_table, winners_at_table_2, typed=()):
    tap(host, f"Confirm {head_table}")
    tap(group(host, "Table"), "2")
    for field, number in dict(typed).items():
        host.get_by_label(field).fill(str(number))
    tap(host, winners_at_table_2)
    tap(host, "Hand in the totals")


def first_evening(host):
    visit(host, "groups")
    host.get_by_label("Name of the new group").fill("Tuesdays")
    tap(host, "Create")
    host.get_by_label("Add members").fill(MEMBERS)
    tap(host, "Add")
    expect(host.get_by_role("heading", name="Roster: 8 members")).to_be_visible()
    host.get_by_role("link", name="New game").click()
    expect(button(host, "Tuesdays")).to_have_attribute("aria-pressed", "true")
    pick_game(host, "Bunco party")
    tap(host, "Everyone")
    tap(group(host, "Score by team"), "Yes")
    tap(group(host, "Head table"), "We/They")
    tap(group(host, "Table 2"), "Who won")
    host.get_by_text("Club rules").click()
    tap(group(host, "A set starts with"), "2")
    tap(group(host, "Three 1s are a wipeout"), "Yes")
    host.get_by_text("Prizes: 3 awards").click()
    host.get_by_label("Most wipeouts").check()
    host.get_by_label("Prize for Most wipeouts").fill("The sponge")
    host.get_by_text("Save these rules and prizes").click()
    tap(host, "Save")
    expect(button(host, "Our rules")).to_have_attribute("aria-pressed", "true")
    tap(host, "Start Bunco party")

    start_round(host, 1)  # Ada and Cy against Bo and Di; Eve and Gus against Fay and Hal
    count(host, "We", "+5")
    count(host, "We", "Wipeout", "Ada")
    count(host, "They", "Bunco!", "Di")
    finish_round(host, "0 to 21", "Eve and Gus", {"Buncos of Eve": 1})
    start_round(host, 2)  # Bo and Eve against Di and Gus; Fay and Ada against Hal and Cy
    count(host, "We", "Bunco!", "Eve")
    finish_round(host, "21 to 0", "Hal and Cy", {"Wipeouts of Cy": 1})
    expect(host.get_by_role("heading", name="Eve wins!")).to_be_visible()


def second_evening(host):
    """The rules, the prizes and the ways of scoring come with the group."""
    visit(host, "new")
    tap(host, "Tuesdays")
    for name in MEMBERS.split(", ")[:-1]:
        tap(group(host, "Members"), name)
    host.get_by_label("Add players").fill("Kit")
    tap(host, "Add")
    host.get_by_text("Substitutes: none").click()
    tap(group(host, "Substitutes"), "Kit")
    tap(host, "Start Bunco party")

    start_round(host, 1)  # Ada and Cy against Bo and Di; Eve and Gus against Fay and Kit
    count(host, "They", "+5")
    count(host, "They", "Wipeout", "Bo")
    count(host, "We", "Bunco!", "Ada")
    finish_round(host, "21 to 0", "Fay and Kit", {"Buncos of Kit": 2})
    start_round(host, 2)  # Ada and Fay against Cy and Kit; Eve and Bo against Gus and Di
    count(host, "They", "Bunco!", "Cy")
    finish_round(host, "0 to 21", "Gus and Di")
    expect(host.get_by_role("heading", name="Kit wins!")).to_be_visible()


def test_two_evenings_of_a_club_add_up_to_its_season(station, visitors):
    first_evening(visitors.open(station))
    second_evening(visitors.open(station))

    tv = visitors.open(station, "history/2", guest=True, size=TV)
    expect(tv.locator(".awards li").last).to_have_text("Most wipeoutsBo1 wipeoutThe sponge")
    tv.get_by_role("link", name="The season of Tuesdays").click()
    expect(tv.get_by_role("columnheader")).to_have_text(HEADINGS)
    expect(tv.locator(".season tbody tr > *")).to_have_text(SEASON.split())
    expect(tv.locator(".season")).to_contain_text("2 games, all scored by team")
