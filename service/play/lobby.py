"""Before a game: the draft that the set-up screen and the seat buttons share, and the start."""

from collections.abc import Mapping, Sequence

from scorer import names, new_game
from scorer.moves import Leave
from scorer.names import is_nameless
from service.play import wording
from service.play.journal.entries import StoredSetUp
from service.play.match import Match
from service.schema.requests import GameChoices, Player, SetUp
from service.schema.snapshot import DraftPlayer, SetUpView
from service.schema.values import (
    FEWEST_LAMPS,
    SEATS,
    LampMeaning,
    RefusedError,
    RuleValue,
    ScoredBy,
    refusing_what_is_illegal,
)


def setup_for(
    game_name: str,
    players: Sequence[Player],
    rules: Mapping[str, RuleValue],
    ways: Sequence[ScoredBy] = (),
    prizes: Mapping[str, str] | None = None,
) -> StoredSetUp:
    with refusing_what_is_illegal():
        game = new_game(game_name, [player.name for player in players], rules, prizes)
    tables = len(game.seating())
    if not (ways and game.tables_keep_score):
        ways = (ScoredBy.CAMERA, *[ScoredBy.PHONE] * (tables - 1))
    if len(ways) != tables:
        raise RefusedError(f"there are {tables} tables, but ways of scoring for {len(ways)}")
    if ways.count(ScoredBy.CAMERA) > 1:
        raise RefusedError("the station's camera can read only one table")
    seats = _seats(list(game.totals), [player.seat for player in players]) if game.fixed_seats else {}
    chosen = None if prizes is None else dict(game.prizes)
    return StoredSetUp(game.name, tuple(game.totals), game.rules.values(), seats, tuple(ways), prizes=chosen)


def setup_from(choices: GameChoices) -> StoredSetUp:
    """For a game that is to start."""
    setup = setup_for(choices.game, choices.players, choices.rules, choices.ways, choices.prizes)
    spellings: dict[str, str] = {}
    for name in setup.players:
        if spellings.setdefault(names.key(name), name) != name:
            raise RefusedError(f"two players cannot both be called {name}")
    return setup


def _with_fitted_ways(choices: GameChoices) -> GameChoices:
    """Tables that have come since the ways were chosen score by phone."""
    tables = len(setup_for(choices.game, choices.players, choices.rules).ways)
    ways = (*choices.ways, *[ScoredBy.PHONE] * tables)[:tables] if choices.ways else ()
    return choices.model_copy(update={"ways": ways})


def rematch(match: Match, *, next_first: bool) -> StoredSetUp:
    game, start = match.game, match.playthrough.start
    listed = list(game.totals)
    order = listed[1:] + listed[:1] if next_first else listed
    seated = {name for table in game.seating() for name in table} - _left_after_the_end(match)
    seats = {name: match.journal.seats.get(name) for name in order if name in seated}
    holders = {seat: name for name, seat in reversed(seats.items())}  # a stored game may have a seat twice
    players = [
        Player.model_construct(name=name, seat=seat if holders[seat] == name else None)
        for name, seat in seats.items()
    ]
    rules = start.rules.values()
    again = SetUp.model_construct(game=game.name, players=tuple(players), rules=rules, ways=match.ways)
    return setup_for(game.name, players, rules, _with_fitted_ways(again).ways, start.prizes)


def can_rematch(match: Match) -> bool:
    """Not if too many have left."""
    try:
        return match.game.finished and bool(rematch(match, next_first=True))
    except RefusedError:
        return False


def _left_after_the_end(match: Match) -> set[str]:
    """A correction can end the game before someone left it. They have gone all the same."""
    steps = (step for last in match.playthrough.rounds if last.end.finished for step in last.steps)
    lines = (step.line for step in steps if step.before.finished and not step.line.aside)
    return {line.move.player for line in lines if isinstance(line.move, Leave)}


def as_known(match: Match, typed: str) -> str:
    """Someone who comes back has the name that they had, however it is typed now."""
    name = names.tidy(typed)
    return next((known for known in match.game.totals if names.key(known) == names.key(name)), name)


def free_seat(match: Match, name: str, wanted: int | None) -> int | None:
    """The button for a newcomer. Someone who comes back gets their own, if it is still free."""
    if not match.game.fixed_seats:
        return None
    taken = {match.journal.seats.get(other) for other in match.game.seating()[0]}
    if wanted is not None and wanted in taken:
        raise RefusedError(f"seat {wanted} is taken")
    choices = (wanted, match.journal.seats.get(name), *range(1, SEATS + 1))
    return next((seat for seat in choices if seat and seat not in taken), None)


def claim(draft: SetUp | None, seat: int) -> tuple[SetUp | None, str | None]:
    """The draft after a seat's button is pressed, and who now has that seat.

    It goes to the first player without one, or else to a nameless newcomer, who leaves by pressing again.
    """
    players = list(draft.players) if draft else []
    holder = next((player for player in players if player.seat == seat), None)
    waiting = next((player for player in players if player.seat is None), None)
    if holder is not None and is_nameless(holder.name):
        players.remove(holder)
    elif holder is None and waiting is not None:
        players[players.index(waiting)] = Player(name=waiting.name, seat=seat)
    elif holder is None:
        players.append(Player(name=f"Player {seat}", seat=seat))
        if all(is_nameless(player.name) for player in players):
            players.sort(key=lambda player: player.seat or 0)
    draft = (draft or SetUp()).model_copy(update={"players": tuple(players)})
    return None if draft == SetUp() else draft, next((p.name for p in players if p.seat == seat), None)


def give_up(draft: SetUp | None, seat: int) -> SetUp | None:
    """A named holder waits for another seat, and a nameless one leaves."""
    staying = (p for p in (draft or SetUp()).players if p.seat != seat or not is_nameless(p.name))
    players = tuple(Player(name=p.name) if p.seat == seat else p for p in staying)
    draft = (draft or SetUp()).model_copy(update={"players": players})
    return None if draft == SetUp() else draft


def _seats(players: Sequence[str], wanted: Sequence[int | None]) -> dict[str, int]:
    for seat in filter(None, wanted):
        if wanted.count(seat) > 1:
            raise RefusedError(f"two players cannot both have seat {seat}")
    free = (seat for seat in range(1, SEATS + 1) if seat not in wanted)
    seats = {name: seat or next(free, None) for name, seat in zip(players, wanted, strict=True)}
    return {name: seat for name, seat in seats.items() if seat}


def draft_view(draft: SetUp, cup: bool) -> SetUpView:
    try:
        ways, problem = setup_from(_with_fitted_ways(draft)).ways, None
    except RefusedError as error:
        ways, problem = draft.ways, wording.sentence(str(error))
    players = tuple(DraftPlayer(name=names.tidy(player.name), seat=player.seat) for player in draft.players)
    return SetUpView(
        game=draft.game,
        players=players,
        rules=draft.rules,
        prizes=draft.prizes,
        ways=ways if draft.ways else (),
        cup=cup,
        group=draft.group,
        substitutes=draft.substitutes,
        named=not all(is_nameless(player.name) for player in players),
        problem=problem,
    )


def draft_lamps(draft: SetUp | None) -> tuple[LampMeaning, ...]:
    claimed = {player.seat or 0 for player in draft.players} if draft else set()
    seats = range(1, max({FEWEST_LAMPS, *claimed}) + 1)
    return tuple(LampMeaning.CLAIMED if seat in claimed else LampMeaning.OFF for seat in seats)
