"""What each request does to the game that it is meant for."""

from scorer import moves, names
from scorer.bank import BankGame
from scorer.party import Party, Status
from scorer.standings import Tally
from service.play import corrections, lobby, offers, party, requests, rulings
from service.play.journal.entries import SetCup, SetPaused, SetSeat
from service.play.match import Match
from service.play.referee import Referee
from service.play.snapshot import Tap
from service.play.words import RefusedError, Sound, Source


def grant(match: Match, referee: Referee, request: requests.InGame) -> RefusedError | None:
    """Raises `RefusedError` if nothing comes of it. A BANK that is refused aloud gives its refusal back."""
    if isinstance(request, requests.Bank):
        return _bank(match, referee, request)
    if isinstance(request, requests.InRound) and request.round != match.game.round:
        raise _wrong_round(match, request.round)
    if table := getattr(request, "table", None):
        match.check_table(table)
    if not (_on_dice(referee, request) or _on_play(match, request) or _on_party(match, request)):
        _on_past(match, request)
    # Whatever it was may have decided the fate of a throw that waits.
    referee.work()
    return None


def set_paused(match: Match, paused: bool) -> None:
    if match.game.finished:
        raise RefusedError("the game is over")
    if paused != match.ledger.paused:
        word = "Paused" if paused else "Resumed"
        match.write("ruling", [SetPaused(paused), match.note(word)])
        match.say(word.lower(), f"{word}.", Sound.CLICK)
        match.outbox.start_afresh = not paused


def waiting_for_tap(match: Match) -> Tap | None:
    """What a tap of the station button would do. Whatever play waits for comes before an offer."""
    game, table = match.game, match.camera_table
    if table and (doubt := match.ledger.doubt_at(table)):
        return "accept_guess" if rulings.guess_of(doubt, game) else None
    if game.finished or match.ledger.paused:
        return None
    if isinstance(game, Party) and (waiting := _party_waits_for(match, game)):
        return waiting
    return "count_offer" if table and offers.open_at(match, table) else None


def _party_waits_for(match: Match, game: Party) -> Tap | None:
    if match.camera_table and game.table(match.camera_table).status is Status.CONFIRMING:
        return "confirm"
    return "start_round" if not game.by_hand else "close_round" if party.can_close(match) else None


def tap(match: Match, referee: Referee) -> None:
    waiting, table = waiting_for_tap(match), match.camera_table
    if waiting == "accept_guess" and table and (doubt := match.ledger.doubt_at(table)):
        referee.settle(table, doubt.id, None)
    elif waiting == "count_offer" and table:
        referee.count_offer(table, match.ledger.offers[table].id, None)
    elif waiting == "confirm" and table:
        party.confirm(match, table)
    elif waiting == "start_round":
        party.start(match)
    elif waiting == "close_round":
        party.close(match)
    referee.work()


def _set_cup(match: Match, cup: bool) -> None:
    if cup != match.ledger.cup:
        text = f"Cup play is {'on' if cup else 'off'}"
        match.write("ruling", [SetCup(cup), match.note(text)])
        match.say("cup", f"{text}.", Sound.CLICK)
    elif not match.ledger.cup_answered:
        match.write("ruling", [SetCup(cup)])


def _wrong_round(match: Match, number: int) -> RefusedError:
    return RefusedError(
        f"that was meant for round {number}, and this is round {match.game.round}", "wrong_round"
    )


def _bank(match: Match, referee: Referee, request: requests.Bank) -> RefusedError | None:
    game, player = match.game, names.tidy(request.player)
    if not isinstance(game, BankGame):
        raise RefusedError(f"there is no banking in {game.title}")
    if player not in game.present:
        raise RefusedError(f"{player} is not in this game", "not_found")
    just_missed = request.round == game.round - 1 and game.between_rounds
    if request.round != game.round and not just_missed:
        raise _wrong_round(match, request.round)
    return match.outbox.refusals.get(referee.press(player, match.now_s, Source.TYPED, request.round))


def _on_dice(referee: Referee, request: requests.InGame) -> bool:
    match request:
        case requests.Roll():
            referee.type_roll(request.table, corrections.roll_of(request.dice, request.by))
        case requests.Settle():
            roll = corrections.roll_of(request.dice) if request.dice else None
            referee.settle(request.table, request.doubt, roll)
        case requests.Dismiss():
            referee.dismiss(request.table, request.doubt)
        case requests.CountOffer():
            roll = corrections.roll_of(request.dice) if request.dice else None
            referee.count_offer(request.table, request.offer, roll)
        case _:
            return False
    return True


def _on_play(match: Match, request: requests.InGame) -> bool:
    match request:
        case requests.Skip():
            _skip(match, request.table)
        case requests.Join():
            name = names.tidy(request.player.name)
            match.play(
                moves.Join(name, request.ghost), SetSeat(name, lobby.free_seat(match, request.player.seat))
            )
        case requests.Leave():
            match.play(moves.Leave(names.tidy(request.player)))
        case requests.LastRound():
            match.play(moves.LastRound(request.round))
        case requests.EndGame():
            match.play(moves.End())
        case requests.Pause() | requests.Resume():
            set_paused(match, request.type == "pause")
        case requests.SetCup():
            _set_cup(match, request.cup)
        case _:
            return False
    return True


def _on_party(match: Match, request: requests.InGame) -> bool:
    match request:
        case requests.StartRound():
            party.start(match)
        case requests.RingBell():
            party.ring_bell(match)
        case requests.Confirm():
            party.confirm(match, request.table)
        case requests.Totals():
            tallies = {names.tidy(total.name): Tally(total.points, total.buncos) for total in request.totals}
            if len(tallies) < len(request.totals):
                raise RefusedError("a player has two totals")
            party.enter_totals(match, request.table, tallies)
        case requests.CloseRound():
            party.close(match)
        case requests.ReopenRound():
            party.reopen(match, request.table)
        case requests.SetWay():
            party.set_way(match, request.table, request.way)
        case _:
            return False
    return True


def _on_past(match: Match, request: requests.InGame) -> None:
    if isinstance(request, requests.UndoRoll):
        _undo_roll(match, request)
        return
    assert isinstance(request, requests.Correct | requests.Undo | requests.Redo)
    plan = corrections.plan(match, request)
    token = request.token if isinstance(request, requests.Correct) else None
    if token is not None and token != corrections.preview(match, plan).token:
        raise RefusedError("play has gone on, and other scores would change now: look again", "stale")
    corrections.carry_out(match, plan)


def _undo_roll(match: Match, request: requests.UndoRoll) -> None:
    party.started(match)
    last = party.own_last_roll(match, request.table)
    if last is None:
        raise RefusedError(f"table {request.table} has no roll that it can take back")
    if request.line not in (None, last.line.id):
        raise RefusedError("that is no longer the table's last roll", "stale")
    plan = corrections.plan_correction(match, requests.Strike(line=last.line.id))
    corrections.carry_out(match, plan, request.table)


def _skip(match: Match, table: int) -> None:
    if isinstance(match.game, Party):
        party.started(match)
    player = match.game.roller(table)
    if player is None:
        raise RefusedError("it is nobody's turn")
    if match.ledger.doubt_at(table):
        raise RefusedError("there is a doubtful roll to settle first")
    match.play(moves.Skip(player))
    party.close_if_ready(match)
