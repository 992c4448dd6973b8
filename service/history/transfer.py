"""Games that come and go as game records, and games that were played on paper."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from pydantic import ValidationError

from scorer import Game, ScorerError, moves, names, new_game
from scorer.record import Record
from scorer.standings import Tally
from service.games import plugin_for
from service.history.dates import read_started
from service.history.results import playthrough_of, result_of
from service.play import lobby
from service.play.journal.entries import (
    AddLine,
    Change,
    Entry,
    Json,
    Line,
    StrikeLine,
    read_setup,
    write_entry,
    write_setup,
)
from service.play.journal.match_state import MatchState
from service.play.journal.playthrough import Playthrough
from service.schema.groups import RecordLineup
from service.schema.history import Result
from service.schema.requests import PaperGame, PaperScore, Player
from service.schema.values import RefusedError, SetAsideReason, Source, refusing_what_is_illegal


class Stored(NamedTuple):
    """A game, ready for the store."""

    setup: Json
    entries: list[Json]
    result: Json
    started: str | None = None
    """If it came with a date."""
    lineup: RecordLineup = RecordLineup()


def export_record(
    playthrough: Playthrough, started: str | None = None, lineup: RecordLineup | None = None
) -> str:
    """The moves that count, with corrections worked in."""
    written = lineup.model_dump(exclude_defaults=True) if lineup else None
    return Record(playthrough.start, tuple(playthrough.moves()), started, written).dump()


def import_record(data: str | bytes) -> Stored:
    try:
        record = Record.parse(data)
        return _stored(record)._replace(lineup=RecordLineup.model_validate(record.lineup or {}))
    except ValidationError as error:
        raise RefusedError("the record's 'lineup' is damaged: take it out to import the scores") from error
    except ScorerError as error:
        raise RefusedError(str(error)) from error


def is_same_game(one: Result, other: Result) -> bool:
    """The same players rolled the same faces to the same scores. An old export has no date to compare."""
    return all(getattr(one, fact) == getattr(other, fact) for fact in ("game", "standings", "rolls", "faces"))


def paper_game(paper: PaperGame) -> Stored:
    tallies = {names.tidy(score.name): _tally(score) for score in paper.scores}
    with refusing_what_is_illegal():
        start = new_game(paper.game, [score.name for score in paper.scores], paper.rules, paper.prizes)
        given = _awards_given(start.play(moves.Final(tallies)), paper.awarded)
    return _stored(Record(start, (moves.Final(tallies), *given), paper.started))


def _awards_given(game: Game, awarded: Mapping[str, str]) -> list[moves.Move]:
    """To name the winner whom the totals already name is no mistake, and needs no move."""
    known = {names.key(name): name for name in game.totals}
    evident = {(found.award, found.names) for found in game.awards()}
    winners = {award: known.get(names.key(typed), typed) for award, typed in awarded.items()}
    given: list[moves.Move] = [moves.GiveAward(a, n) for a, n in winners.items() if (a, (n,)) not in evident]
    for move in given:
        game.play(move)
    return given


def in_place_of(setup: Json, entries: list[Json], paper: Stored) -> Stored:
    """What to append to a stored paper game to make it this one. Its log keeps the earlier totals."""
    old = MatchState.load(read_setup(setup), entries)
    made = [step.line for step in old.playthrough.steps() if step.move]
    if not any(isinstance(line.move, moves.Final) for line in made):
        raise RefusedError("only a game from paper can be changed like that")
    new = (step.line for step in playthrough_of(paper.setup, paper.entries).steps())
    before = names.listed(f"{row.name} {row.score}" for row in old.playthrough.game.standings())
    changes: tuple[Change, ...] = (
        *(StrikeLine(line.id, SetAsideReason.STRUCK) for line in made),
        AddLine(Line(old.journal.next_id, 1, 0.0, note=f"Changed from: {before}")),
        *(AddLine(replace(line, id=old.journal.next_id + line.id, corrected=True)) for line in new),
    )
    return paper._replace(entries=[write_entry(Entry("ruling", 0.0, 0.0, changes))])


def _tally(paper: PaperScore) -> Tally:
    return Tally(int(paper.score), **paper.model_extra or {})


def _stored(record: Record) -> Stored:
    start = record.start
    players = [Player.model_construct(name=name) for name in start.totals]
    setup = write_setup(lobby.setup_for(start.name, players, start.rules.values(), prizes=start.prizes))
    lines = (
        Line(n, number, 0.0, move, source=Source.RECORD) for n, (number, move) in enumerate(_live(record), 1)
    )
    entries = [write_entry(Entry("ruling", 0.0, 0.0, tuple(map(AddLine, lines))))]
    return Stored(
        setup, entries, result_of(setup, entries).model_dump(mode="json"), read_started(record.started)
    )


def _live(record: Record) -> Iterator[tuple[int, moves.Move]]:
    """The moves as live play would have kept them, so that the game can go on, and be corrected, like one.

    Each gets its round, and each roll its roller.
    """
    # Played as it is written first, so that an illegal move is named by its number in the record.
    effective = [
        move
        for game, move in zip(record.play_through(), record.moves, strict=False)
        if not (isinstance(move, moves.Close) and (game.finished or move.round != game.round))
    ]
    game, reached = record.start, 1
    for move in plugin_for(game.name).live_moves(game, effective):
        if isinstance(move, moves.Roll) and move.by is None:
            move = replace(move, by=game.roller(move.table or 1))
        reached = max(reached, game.round)
        yield reached, move
        game = game.play(move)
