import re

from playwright.sync_api import expect

from harness.browsing import button, dialog, pick_game, tap, visit
from harness.scenes import roll


def download(page, name):
    with page.expect_download() as started:
        page.get_by_role("link", name=name).click()
    return started.value.path()


def standings(page):
    return page.get_by_role("region", name="Standings").locator("tbody tr")


def play_two_rounds(station):
    station.start(rounds=2, safe_rolls=1)
    for seat, first in ((1, "34"), (2, "55")):
        roll(station, first)
        station.press(seat)
        roll(station, "61")
        station.wait(2)


def test_a_past_game_has_its_chart_and_log_and_counts_in_the_records(station, visitors):
    play_two_rounds(station)
    page = visitors.open(station, "history", guest=True)
    expect(button(page, "Import a record")).to_have_count(0)
    assert re.match("(?s)\ufeff.*Ada", download(page, "All scores as CSV").read_text())
    page.locator(".past").click()
    expect(standings(page)).to_have_text(["Ada1st70", "Bo2nd10"])
    expect(button(page, "Delete")).to_have_count(0)

    # The axis ends at 80, and heights are measured down from there.
    chart = page.get_by_role("img", name="Each player's total after each round")
    lines = [line.get_attribute("points") for line in chart.locator("polyline").all()]
    assert lines == ["0,100 50,100 100,87.5", "0,100 50,12.5 100,12.5"]
    page.get_by_label("Round", exact=True).select_option("Round 1")
    expect(page.locator(".line .words > span")).to_have_text(
        ["Bo rolls 6 and 1", "Ada banks", "Ada rolls 3 and 4"]
    )

    visit(page, "records")
    expect(page.locator("tbody tr")).to_have_text([re.compile("^Ada1 of 170"), re.compile("^Bo0 of 110")])
    page.get_by_role("link", name="Fairness").click()
    expect(page.get_by_role("heading", level=2)).to_have_text("Too few dice to tell")
    expect(page.locator(".bars b")).to_have_text(
        [f"Face {f}: {n}" for f, n in enumerate((2, 0, 1, 1, 2, 2), 1)]
    )


def test_a_game_is_exported_deleted_after_asking_and_imported(station, visitors, tmp_path):
    play_two_rounds(station)
    page = visitors.open(station, "history/1")
    record = download(page, "Game record")
    assert "Ada banks" in download(page, "Log as CSV").read_text()
    tap(page, "Delete")
    tap(dialog(page), "Cancel")
    assert station.host.get("/games/1").status_code == 200
    tap(page, "Delete")
    tap(dialog(page), "Delete it")
    expect(page.get_by_role("main")).to_contain_text("No games yet")

    broken = tmp_path / "broken.json"
    broken.write_text('{"game": "bank", "players": ["Ada", "Bo"], "moves": [{"bank": "Ada"}]}')
    for file in (broken, record):
        with page.expect_file_chooser() as chooser:
            tap(page, "Import a record")
        chooser.value.set_files(file)
        expect(page.locator(".toast")).to_contain_text("pot is empty" if file is broken else "imported")
    expect(standings(page)).to_have_text(["Ada1st70", "Bo2nd10"])

    visit(page, "history")
    for answer, games in (("Cancel", 1), ("Import it again", 2)):
        page.locator("[type=file]").set_input_files(record)
        tap(dialog(page), answer)
        expect(page).to_have_url(re.compile("history$" if games == 1 else "history/3$"))
        assert len(station.host.get("/games").json()) == games


def test_a_paper_game_is_ranked_by_the_same_tie_breaks(station, visitors):
    page = visitors.open(station, "paper")
    pick_game(page, "Bunco")
    for row, (name, score, buncos) in enumerate([("Ada", 80, 1), ("Bo", 80, 2), ("Cy", 95, 0)], 1):
        for label, value in (("Name", name), ("Score", score), ("Buncos", buncos)):
            page.get_by_label(f"{label} {row}").fill(str(value))
    page.get_by_label("Played on").fill("2019-05-04")
    tap(page, "Save the game")
    expect(page.get_by_role("main")).to_contain_text("4 May 2019 · played on paper")
    assert '"started": "2019-05-04"' in download(page, "Game record").read_text()
    expect(standings(page)).to_have_text(["Cy1st95000", "Bo2nd80200", "Ada3rd80100"])


def test_the_rules_are_told_as_the_house_plays_them(station, visitors):
    station.start(safe_rolls=1, bank_cutoff="throw")
    page = visitors.open(station, "rules")
    expect(page.get_by_role("main")).to_contain_text(
        re.compile("first roll is safe.*until the dice are thrown")
    )
    station.start("bunco-party", list("ABCDEF"), bunco_points=5, movement="ladder", team_size=3)
    expect(page.get_by_role("main")).to_contain_text(re.compile("Tables of six.*Bunco: 5.*losers down one"))


def test_older_games_come_by_the_page(station, visitors):
    for score in range(1, 23):
        scores = [{"name": "Ada", "score": score}, {"name": "Bo", "score": 0}]
        station.host.post("/history/paper", json={"game": "bank", "scores": scores}).raise_for_status()
    page = visitors.open(station, "history", guest=True)
    tap(page, "Older games")
    expect(page.locator(".past .figure")).to_have_text([str(score) for score in range(22, 0, -1)])


def test_only_the_sheets_are_printed(station, visitors):
    play_two_rounds(station)
    page = visitors.open(station, "history/1/sheets", script="window.print = () => (window.printed = true)")
    tap(page, "Print")
    assert page.evaluate("printed")
    page.emulate_media(media="print")
    expect(page.locator(".sheet").first.locator("tbody tr")).to_have_text(["17070", "2070"])
    for hidden in (page.locator(".bar"), page.locator(".tabs"), page.get_by_text("Print")):
        expect(hidden).to_be_hidden()
