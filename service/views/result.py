"""One game, summed up."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from scorer import Game
from scorer.moves import Final, Roll
from scorer.standings import NOTHING, PastRound
from service.play.journal.playthrough import Playthrough
from service.schema.history import Result, RoundRow, Sheet
from service.schema.values import Source
from service.views.counts import awards, counts_in, standings
from service.views.presenter import Presenter


def summed_up(playthrough: Playthrough, presenter: Presenter[Any]) -> Result:
    game, rolls = (
        playthrough.game,
        [move.faces or () for move in playthrough.moves() if isinstance(move, Roll)],
    )
    faces = Counter(face for roll in rolls for face in roll)
    under_way = () if game.finished or game.between_rounds else (game.this_round,)
    rounds = (*game.past, *under_way)
    on_paper = any(isinstance(step.move, Final) for step in playthrough.steps_in(1))
    pots = () if game.at_stake is None else (step.after.at_stake or 0 for step in playthrough.steps())
    sheets = tuple(_sheet(game, presenter, rounds, name) for name in game.totals)
    return Result(
        game=game.name,
        title=game.title,
        rules=game.rules.values(),
        prizes=dict(game.prizes),
        scored=game.scored,
        finished=game.finished,
        on_paper=on_paper,
        added=any(step.line.source is Source.RECORD for step in playthrough.steps_in(1)),
        rounds=game.rounds if on_paper else len(rounds),
        rolls=len(rolls),
        standings=standings(game),
        winners=game.winners(),
        sat_out=() if on_paper else tuple(sheet.name for sheet in sheets if not sheet.rounds),
        awards=awards(game),
        warnings=game.warnings(),
        sheets=sheets,
        biggest_pot=max(pots, default=None) if rolls else None,
        faces=tuple(faces[face] for face in range(1, 7)),
    )


def _sheet(game: Game, presenter: Presenter[Any], rounds: Iterable[PastRound], name: str) -> Sheet:
    rows = tuple(_rows(game, presenter, rounds, name))
    best = max((row.points for row in rows), default=0) if game.at_stake is not None else 0
    return Sheet(name=name, rounds=rows, best_bank=best)


def _rows(
    game: Game, presenter: Presenter[Any], rounds: Iterable[PastRound], name: str
) -> Iterator[RoundRow]:
    total = 0
    for past in rounds:
        table, seats = next(
            ((n, seats) for n, seats in enumerate(past.tables, 1) if name in seats), (None, ())
        )
        if table is None and name not in past.tallies:
            continue
        tally = past.tallies.get(name, NOTHING)
        total += tally.score
        teammates = presenter.team_of(name, seats)
        points = past.team_points[table - 1] if table and teammates else None
        yield RoundRow(
            round=past.number,
            points=tally.score,
            total=total,
            won=bool(tally["wins"]) if tally["wins"] or tally["losses"] else None,
            team_points=points[::-1] if points and seats.index(name) % 2 else points,
            table=table if teammates else None,
            partners=tuple(other for other in teammates if other != name),
            **counts_in(tally, game),
        )
