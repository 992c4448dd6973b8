"""The story of Bunco or of a party. It is told from the rounds' totals, since a table may keep no more."""

from collections.abc import Iterator

from scorer.games.bunco.party import Party
from scorer.games.bunco.solo import BuncoGame
from scorer.standings import PastRound
from service.schema.story import Highlight
from service.views.story import counted, turning_point, with_most

_UNITS = {"score": "point", "wins": "win", "buncos": "Bunco"}


def story(game: BuncoGame | Party) -> list[Highlight | None]:
    ranking = game.rules.ranking if game.scored else [c for c in game.rules.ranking if c != "score"]
    return [
        _biggest_round(game),
        _closest_round(game),
        _most_buncos(game) or _longest_streak(game),
        turning_point(game, ranking, _UNITS[ranking[0]]),
    ]


def _biggest_round(game: BuncoGame | Party) -> Highlight | None:
    rounds = [
        (*with_most({n: tally.score for n, tally in played.tallies.items() if n in game.totals}), played)
        for played in game.past
    ]
    if not any(points for _, points, _ in rounds):
        return None
    players, points, played = max(rounds, key=lambda each: each[1])
    return Highlight(
        title="Biggest round", figure=f"{points:,}", players=players, text=f"Rolled in round {played.number}."
    )


def _closest_round(game: BuncoGame | Party) -> Highlight | None:
    wins = [(*win, played.number) for played in game.past for win in _wins(game, played)]
    if not wins:
        return None
    players, points, beaten, number = min(wins, key=lambda win: (win[1] - win[2], -win[1]))
    return Highlight(
        title="Closest call",
        figure=f"{points}\N{EN DASH}{beaten}",
        players=players,
        text=f"Won round {number} by {counted(points - beaten, 'point')}.",
    )


def _wins(game: BuncoGame | Party, played: PastRound) -> Iterator[tuple[tuple[str, ...], int, int]]:
    """At each table whose points are known: the winners, their points, and the next best."""
    for place, seats in enumerate(played.tables):
        tallies = {name: played.tallies[name] for name in seats if name in played.tallies}
        winners = tuple(name for name, tally in tallies.items() if tally["wins"] and name in game.totals)
        if isinstance(game, Party):
            points = [*(played.team_points[place] or ())]
        elif any(tally["wipeouts"] for tally in tallies.values()):
            continue  # the scores are more than the points that won the round
        else:
            points = [tally.score for tally in tallies.values()]
        if winners and len(points) > 1:
            *_, beaten, best = sorted(points)
            if best > beaten:
                yield winners, best, beaten


def _most_buncos(game: BuncoGame | Party) -> Highlight | None:
    players, buncos = with_most({name: total["buncos"] for name, total in game.totals.items()})
    if not buncos:
        return None
    every = sum(total["buncos"] for total in game.totals.values())
    text = f"The game had {counted(every, 'Bunco')} in all."
    return Highlight(title="Hottest dice", figure=counted(buncos, "Bunco"), players=players, text=text)


def _longest_streak(game: BuncoGame | Party) -> Highlight | None:
    longest, running = dict.fromkeys(game.totals, 0), dict[str, int]()
    for played in game.past:
        running = {n: running.get(n, 0) + 1 for n, t in played.tallies.items() if t["wins"] and n in longest}
        longest |= {name: max(longest[name], wins) for name, wins in running.items()}
    players, wins = with_most(longest)
    if wins < 2:
        return None
    return Highlight(title="Hottest dice", figure=f"{wins} wins", players=players, text="One after another.")
