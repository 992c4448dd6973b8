"""Bank in live play."""

from service.games.bank.caller import BankCaller
from service.games.bank.match import BankMatch
from service.games.bank.shown import BankPresenter
from service.games.bank.view import BankView
from service.games.plugin import Plugin
from service.schema.snapshot import GameView, SeatView


def _would_bank(game: GameView, seat: SeatView, boldness: float) -> bool:
    bank: BankView = game.own_part
    return seat.playing and bank.danger and bank.pot >= 60 + 200 * boldness


BANK = Plugin(
    match=BankMatch,
    caller=BankCaller,
    presenter=BankPresenter(),
    would_press=_would_bank,
    demo_rules={"rounds": 10},
)
