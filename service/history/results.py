"""One game, summed up."""

from collections import Counter
from collections.abc import Iterable, Iterator

from pydantic import ValidationError

from scorer import Game
from scorer.moves import Final, Roll
from scorer.standings import NOTHING, PastRound
from service.games import plugin_for
from service.play.journal.entries import Json, read_setup
from service.play.journal.replay import Replay
from service.play.match import MatchState
from service.schema.history import Result, RoundRow, Sheet
from service.schema.snapshot import LogLine
from service.schema.values import Source
from service.views import board
from service.views.counts import others_in
from service.views.log import Log


def replay_of(setup: Json, entries: Iterable[Json]) -> Replay:
    return MatchState.load(read_setup(setup), entries).replay


def result_of(setup: Json, entries: Iterable[Json]) -> Result:
    return summed_up(replay_of(setup, entries))


def stored_result(stored: Json | None) -> Result | None:
    """None if the game must be replayed for it."""
    if stored is None:
        return None
    try:
        result = Result.model_validate({"winners": (), **stored})
    except ValidationError:
        return None
    if "winners" in stored:
        return result
    # The first release named no winners, and could list a party's last round twice.
    twice = any(len({row.round for row in sheet.rounds}) < len(sheet.rounds) for sheet in result.sheets)
    if twice or result.rounds < 2 or not result.standings[0].score:
        return None
    return result.model_copy(update={"winners": tuple(row.name for row in result.standings if row.rank == 1)})


def log_of(setup: Json, entries: Iterable[Json]) -> tuple[LogLine, ...]:
    replay = replay_of(setup, entries)
    return Log(replay, plugin_for(replay.game.name).hooks).whole()


def summed_up(replay: Replay) -> Result:
    game, moves = replay.game, list(replay.moves())
    rolls = [move for move in moves if isinstance(move, Roll)]
    faces = Counter(face for roll in rolls for face in roll.faces or ())
    under_way = () if game.finished or game.between_rounds else (game.this_round,)
    rounds = (*game.past, *under_way)
    on_paper = any(isinstance(move, Final) for move in moves)
    pots = (pot for step in replay.steps() if (pot := step.after.at_stake) is not None)
    return Result(
        game=game.name,
        title=game.title,
        rules=game.rules.values(),
        prizes=dict(game.prizes),
        scored=game.scored,
        finished=game.finished,
        on_paper=on_paper,
        added=any(step.line.source is Source.RECORD for step in replay.steps()),
        rounds=game.rounds if on_paper else len(rounds),
        rolls=len(rolls),
        standings=board.standings(game),
        winners=game.winners(),
        awards=board.awards(game),
        sheets=tuple(_sheet(game, rounds, name) for name in game.totals),
        biggest_pot=max(pots, default=None) if rolls else None,
        faces=tuple(faces[face] for face in range(1, 7)),
    )


def _sheet(game: Game, rounds: Iterable[PastRound], name: str) -> Sheet:
    rows = tuple(_rows(game, rounds, name))
    best = max((row.points for row in rows), default=0) if game.at_stake is not None else 0
    return Sheet(name=name, rounds=rows, best_bank=best)


def _rows(game: Game, rounds: Iterable[PastRound], name: str) -> Iterator[RoundRow]:
    total, presenter = 0, plugin_for(game.name).presenter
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
            buncos=tally["buncos"],
            won=bool(tally["wins"]) if tally["wins"] or tally["losses"] else None,
            other_counts=others_in(tally, game),
            team_points=points[::-1] if points and seats.index(name) % 2 else points,
            table=table if teammates else None,
            partners=tuple(other for other in teammates if other != name),
        )
