"""Carries out each request in the game that it is meant for."""

from scorer import moves, names
from service.play import corrections, lobby, offers, rulings
from service.play.game_requests import GameRequest
from service.play.handler import TAKE_BACK_S
from service.play.journal.entries import PendingPress, SetCupPlay, SetPaused, SetSeat
from service.play.match import Match
from service.play.referee import Referee
from service.schema import requests
from service.schema.values import RefusedError, Sound, Source


def grant(match: Match, referee: Referee, request: requests.InGame, by: str | None) -> None:
    """Raises `RefusedError` if nothing comes of it. A press that is refused aloud sets `effects.refused`."""
    if isinstance(request, requests.Bank):
        _press(match, referee, request)
        return
    if isinstance(request, requests.InRound) and request.round != match.game.round:
        raise _wrong_round(match, request.round)
    if table := getattr(request, "table", None):
        match.check_table(table)
    if isinstance(request, requests.Correct | requests.Undo | requests.Redo):
        _rewrite(match, request)
    elif isinstance(request, GameRequest):
        match.check_own(request)
        request.grant(match)
    elif isinstance(request, requests.Roll | requests.Answer):
        _on_dice(referee, request, by)
    else:
        _on_play(match, referee, request)
    # Whatever it was may have decided the fate of a throw that waits.
    referee.work()


def set_paused(match: Match, paused: bool) -> None:
    if match.game.finished:
        raise RefusedError("the game is over")
    if paused != match.journal.paused:
        word = "Paused" if paused else "Resumed"
        match.write("ruling", [SetPaused(paused), match.note(word)])
        match.say(word.lower(), match.caller.sentence(word.lower()), Sound.CLICK)
        match.effects.start_afresh = not paused


def request_for_tap(match: Match) -> requests.InGame | None:
    """What a tap of the station button asks for. Whatever play waits for comes before an offer."""
    table = match.camera_table
    if table and (doubt := match.journal.doubt_at(table)):
        accept = requests.Settle(game_id=match.id, table=table, doubt=doubt.id)
        return accept if rulings.guess_of(match, doubt) else None
    if match.game.finished or match.journal.paused:
        return None
    if waited_for := match.request_for_tap():
        return waited_for
    offer = offers.open_at(match, table) if table else None
    return requests.CountOffer(game_id=match.id, table=offer.table, offer=offer.id) if offer else None


def request_for_double_tap(match: Match, at_s: float) -> requests.InGame | None:
    """Say "no roll", or else take back the camera's roll, if that is fresh and nothing has followed it."""
    if (table := match.camera_table) is None:
        return None
    if throw := match.journal.doubt_at(table) or offers.open_at(match, table):
        return requests.Dismiss(game_id=match.id, table=table, doubt=throw.id)
    made = (step.line for step in match.playthrough.backwards() if step.move and step.table in (None, table))
    last = next(made, None)
    if last is None or last.source is not Source.CAMERA or match.journal.waiting_at(table):
        return None
    take_back = requests.Correct(game_id=match.id, correction=requests.Strike(line=last.id))
    return take_back if at_s <= last.at_s + TAKE_BACK_S else None


def _set_cup(match: Match, cup: bool) -> None:
    if cup != match.journal.cup:
        text = f"Cup play is {'on' if cup else 'off'}"
        match.write("ruling", [SetCupPlay(cup), match.note(text)])
        match.say("cup", match.caller.sentence("cup_on" if cup else "cup_off"), Sound.CLICK)
    elif not match.journal.cup_answered:
        match.write("ruling", [SetCupPlay(cup)])


def _wrong_round(match: Match, number: int) -> RefusedError:
    return RefusedError(
        f"that was meant for round {number}, and this is round {match.game.round}", "wrong_round"
    )


def _press(match: Match, referee: Referee, request: requests.Bank) -> None:
    game, player = match.game, match.seat_move(names.tidy(request.player)).player
    if player not in game.seating()[0]:
        raise RefusedError(f"{player} is not in this game", "not_found")
    just_missed = request.round == game.round - 1 and game.between_rounds
    if request.round != game.round and not just_missed:
        raise _wrong_round(match, request.round)
    press_id = referee.press(player, match.now_s, Source.TYPED, request.round)
    match.effects.refused = match.effects.refusals.get(press_id)


def _on_dice(referee: Referee, request: requests.InGame, by: str | None) -> None:
    match request:
        case requests.Roll():
            referee.type_roll(request.table, corrections.roll_of(request.dice, request.by), by)
        case requests.Settle():
            roll = corrections.roll_of(request.dice) if request.dice else None
            referee.settle(request.table, request.doubt, roll, by)
        case requests.Dismiss():
            referee.dismiss(request.table, request.doubt, by)
        case requests.CountOffer():
            roll = corrections.roll_of(request.dice) if request.dice else None
            referee.count_offer(request.table, request.offer, roll, by)


def _on_play(match: Match, referee: Referee, request: requests.InGame) -> None:
    match request:
        case requests.Skip():
            _skip(match, request.table)
        case requests.Join():
            _join(match, request)
        case requests.Leave():
            _leave(match, names.tidy(request.player))
        case requests.LastRound():
            match.play(moves.LastRound(request.round))
        case requests.EndGame():
            _end(match, referee)
        case requests.GiveAward():
            _give(match, moves.GiveAward(request.award, names.tidy(request.player)))
        case requests.Pause() | requests.Resume():
            set_paused(match, request.type == "pause")
        case requests.SetCup():
            _set_cup(match, request.cup)


def _join(match: Match, request: requests.Join) -> None:
    name = lobby.as_known(match, request.player.name)
    seat = lobby.free_seat(match, name, request.player.seat)
    match.play(moves.Join(name, request.ghost), SetSeat(name, seat))
    if seat and match.game.seat_move:
        match.say("claimed", match.caller.sentence("seat_taken", who=name, seat=seat), None, player=name)


def _leave(match: Match, name: str) -> None:
    if any(isinstance(item, PendingPress) and item.player == name for item in match.journal.queue):
        raise RefusedError(f"{name} has pressed, and that is still waiting for the dice")
    match.play(moves.Leave(name))


def _give(match: Match, move: moves.GiveAward) -> None:
    """It must follow the end of the game, whose line may be in the round after the last."""
    match.check(move)
    match.make(match.line(move, round=match.playthrough.reached))


def _end(match: Match, referee: Referee) -> None:
    match.check(moves.End())
    referee.clear_queue()
    if not match.game.finished:
        match.end()


def _rewrite(match: Match, request: requests.Correct | requests.Undo | requests.Redo) -> None:
    plan = corrections.plan(match, request)
    if isinstance(request, requests.Correct):
        corrections.check_token(match, plan, request.token)
    corrections.carry_out(match, plan)


def _skip(match: Match, table: int) -> None:
    match.check_started()
    player = match.game.roller(table)
    if player is None:
        raise RefusedError("it is nobody's turn")
    if match.journal.doubt_at(table):
        raise RefusedError("there is a doubtful roll to settle first")
    match.play(moves.Skip(player))
    match.go_on()
