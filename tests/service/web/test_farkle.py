from tests.service.web.test_groups import season

FARKLE = (2, 2, 3, 3, 4, 6)


def test_played_imported_and_paper_games_make_one_season_with_scores_below_nought(host):
    game = host.start("farkle", ["Ada", "Bo"], target=1000, three_farkles=1000)
    for faces in [*[FARKLE] * 5, (1, 2, 3, 4, 5, 6)]:
        host.roll(*faces).raise_for_status()
    host.move("bank", player="Bo")
    assert host.roll(*FARKLE).json()["game"]["winners"] == ["Bo"]
    scores = [{"name": "Ada", "score": "10450"}, {"name": "Bo", "score": "8200"}]
    host.post("/history/paper", json={"game": "farkle", "started": "2026-03-04", "scores": scores})
    assert season(host) == [("Bo", 1, 2, 1, 9700), ("Ada", 2, 2, 1, 9450)]
    assert ",-1000" in host.get("/history/scores.csv").text

    record, before = host.get(f"/games/{game}/record.json").json(), season(host)
    host.delete(f"/games/{game}").raise_for_status()
    host.post("/history/records", json=record).raise_for_status()
    assert season(host) == before
