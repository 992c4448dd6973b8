"""Games that come and go as game records, and games that were played on paper."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from scorer import Game, ScorerError, moves, names, new_game
from scorer.party import Party, Status
from scorer.record import Record
from scorer.standings import Tally
from service.play import lobby
from service.play.history.results import course_of, result_of
from service.play.journal.entries import Add, Entry, Json, Line, write_entry, write_setup
from service.play.requests import PaperGame, Player
from service.play.words import RefusedError, Source

_PLAY_AT_TABLES = (moves.Roll, moves.Skip, moves.Bell, moves.Totals, moves.Close)


class Stored(NamedTuple):
    """A game, ready for the store."""

    setup: Json
    entries: list[Json]
    result: Json


def export_record(setup: Json, entries: Iterable[Json]) -> str:
    """The moves that count, with corrections worked in."""
    course = course_of(setup, entries)
    return Record(course.start, tuple(course.moves())).dump()


def import_record(data: str | bytes) -> Stored:
    try:
        return _stored(Record.parse(data))
    except ScorerError as error:
        raise RefusedError(str(error)) from error


def paper_game(paper: PaperGame) -> Stored:
    tallies = {names.tidy(s.name): Tally(int(s.score), s.buncos, s.wins, s.losses) for s in paper.scores}
    try:
        start = new_game(paper.game, [score.name for score in paper.scores], paper.rules)
        start.play(moves.Final(tallies))
    except ScorerError as error:
        raise RefusedError(str(error)) from error
    return _stored(Record(start, (moves.Final(tallies),)))


def _stored(record: Record) -> Stored:
    for _ in record.replay():
        pass  # An illegal move is to be named by its number in the record, before any are added.
    start = record.start
    players = [Player(name=name) for name in start.totals]
    setup = write_setup(lobby.setup_for(start.name, players, start.rules.values()))
    lines = (
        Line(n, number, 0.0, move, source=Source.RECORD) for n, (number, move) in enumerate(_live(record), 1)
    )
    entries = [write_entry(Entry("ruling", 0.0, 0.0, tuple(map(Add, lines))))]
    return Stored(setup, entries, result_of(setup, entries).model_dump(mode="json"))


def _live(record: Record) -> Iterator[tuple[int, moves.Move]]:
    """The moves as live play would have kept them, so that the game can go on, and be corrected, like one.

    Each gets its round and its roller, and a party round that ran by itself gets the moves that run one.
    """
    game, by_itself = record.start, False

    def made(move: moves.Move) -> tuple[int, moves.Move]:
        nonlocal game
        number, game = game.round, game.play(move)
        return number, move

    for move in record.moves:
        if isinstance(move, moves.Close) and (game.finished or move.round != game.round):
            continue
        if isinstance(game, Party) and not game.by_hand:
            by_itself = isinstance(move, _PLAY_AT_TABLES)
            if by_itself:
                yield made(moves.Start(game.round))
        yield made(_spelled_out(game, move))
        while by_itself and (sequel := _sequel(game)):
            yield made(sequel)


def _spelled_out(game: Game, move: moves.Move) -> moves.Move:
    if isinstance(move, moves.Roll) and move.by is None:
        return replace(move, by=game.roller(move.table or 1))
    if isinstance(move, moves.Close) and isinstance(game, Party) and not move.advance:
        return game.closing()
    return move


def _sequel(game: Game) -> moves.Move | None:
    if not isinstance(game, Party) or game.finished:
        return None
    stopped = (number for number, table in enumerate(game.tables, 1) if table.status is Status.CONFIRMING)
    return next(map(moves.Confirm, stopped), game.closing() if game.decided else None)
