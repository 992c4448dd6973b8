"""Whether Bank's winning chances come true, and what they cost.

    python -m benchmarks.chances [--games N] [--habits]

The scorer plays each game move by move, with players of this file's own.
At one random moment the chances are asked for. For up to three players the game is then also played on
with them banking, and with them staying. Players follow docs/chances.md, unless they have `--habits`.
"""

import argparse
import random
import sys
import time
from collections import defaultdict
from functools import partial
from itertools import islice
from multiprocessing import Pool
from statistics import fmean, median

from scorer import new_game
from scorer.moves import Bank, Roll
from service.games.bank.chances import chances_in
from service.games.bank.simulation import EVEN_POT, Position, SimulatedPlayer

TARGET_POINTS = 2.0
BANDS = 10
TRIED_PLAYERS = 3
TABLES = {2: 25, 3: 25, 4: 25, 5: 10, 6: 7, 8: 4, 11: 3, 24: 1}
"""Players, and how many games in 100 have that many. Small tables fill the bands of high chances."""
ROUNDS = (1, 3, 5, 10, 10, 15, 20)
RULES = ({}, {}, {}, {"doubles_add_faces": True}, {"safe_rolls": 1}, {"bank_during_safe_rolls": False})
ROLLS = [Roll((one, other)) for one in range(1, 7) for other in range(1, 7)]


def scores_in(game):
    return {name: total.score + game.tally(name).score for name, total in game.totals.items()}


def modelled_banker(game, free, luck):
    if game.round == game.rounds:
        scores = scores_in(game)
        still_in = [name for name in scores if name not in game.out]
        highest = max(scores[name] for name in still_in)
        lead = highest + game.pot - max((scores[name] for name in game.out), default=0)
        free = [name for name in free if scores[name] == highest and lead >= 0]
        if free and len(still_in) == 1 and lead > 0:
            return free[0]
    urge = len(free) * game.pot
    return luck.choice(free) if luck.random() < urge / (urge + EVEN_POT) else None


def habitual_banker(targets):
    """Each always banks at a pot of their own, and in the last round only into the lead."""

    def banker(game, free, _luck):
        content = [name for name in free if game.pot >= targets[name]]
        if content and game.round == game.rounds:
            scores = scores_in(game)
            content = [name for name in content if scores[name] + game.pot > max(scores.values())]
        return content[0] if content else None

    return banker


def play_on(game, banker, luck, staying=None):
    """Yields the game before each move, and at its end."""
    yield game
    while not game.finished:
        free = [name for name in game.totals if name not in game.out and name != staying]
        name = banker(game, free, luck) if game.pot and not game.safe_rolls_left else None
        game = game.play(Bank(name) if name else luck.choice(ROLLS))
        staying = staying if name else None
        yield game


def winners(*how):
    *_, end = play_on(*how)
    return end.winners()


def forecasts(seed, habits):
    """Of one game: its players, what its chances cost, and each as (kind, chance, whether they won)."""
    luck = random.Random(seed)
    (count,) = luck.choices(list(TABLES), list(TABLES.values()))
    names = tuple(f"Player {number}" for number in range(count))
    banker = habitual_banker({name: luck.randint(60, 400) for name in names}) if habits else modelled_banker
    start = new_game("bank", names, {"rounds": luck.choice(ROUNDS), **luck.choice(RULES)})
    number, moves = luck.randint(1, start.rounds), luck.randint(1, 6 + count // 2)
    from_there = (game for game in play_on(start, banker, luck) if game.round >= number and not game.finished)
    *_, game = islice(from_there, moves + 1)
    players = tuple(
        SimulatedPlayer(score, name not in game.out, True) for name, score in scores_in(game).items()
    )
    position = Position(game.rules, players, game.rounds - game.round, game.pot, game.rolls)
    started_s = time.process_time()
    shown = chances_in(position, names, can_bank=not game.why_not_bank)
    cost_s = time.process_time() - started_s

    won = winners(game, banker, luck)
    rows = [("as it stands", each.chance, each.name in won) for each in shown]
    deciding = [each for each in shown if each.if_bank is not None]
    for each in luck.sample(deciding, min(TRIED_PLAYERS, len(deciding))):
        banked, stayed = (
            winners(game.play(Bank(each.name)), banker, luck),
            winners(game, banker, luck, each.name),
        )
        rows += [
            ("if they bank", each.if_bank, each.name in banked),
            ("if they stay", each.if_stay, each.name in stayed),
        ]
    return count, cost_s, rows


def bands(rows):
    """(forecasts, mean chance, share that won), in points, for each tenth that has any."""
    found = defaultdict(list)
    for _, chance, won in rows:
        found[min(BANDS - 1, int(chance * BANDS))].append((chance, won))
    return [
        (len(band), *(100 * fmean(column) for column in zip(*band, strict=True)))
        for _, band in sorted(found.items())
    ]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=10_000)
    parser.add_argument("--habits", action="store_true", help="players whom the model does not describe")
    options = parser.parse_args()
    with Pool() as pool:
        games = pool.map(partial(forecasts, habits=options.habits), range(options.games), chunksize=50)
    rows = [row for *_, found in games for row in found]

    for count, shown, won in bands(rows):
        print(f"shown {shown:4.1f}%, won {won:4.1f}%, of {count:,}")
    for kind in sorted({row[0] for row in rows}):
        own = [row for row in rows if row[0] == kind]
        gap = sum(count * abs(shown - won) for count, shown, won in bands(own)) / len(own)
        print(f"{kind}: {len(own):,} chances, off by {gap:.1f} points on average")
    for count in sorted({game[0] for game in games}):
        costs = [cost_s for players, cost_s, _ in games if players == count]
        print(f"{count} players: median {1000 * median(costs):.0f} ms of processor time")
    worst = max(abs(shown - won) for _, shown, won in bands(rows))
    print(f"{options.games:,} games: the worst tenth is off by {worst:.1f} points")
    return worst > TARGET_POINTS and not options.habits


if __name__ == "__main__":
    sys.exit(main())
