"""The head station's party, as one of its tables shows and sounds it."""

from service.api_types import make_request
from service.calls.catalogue import catalogue
from service.link.messages import PartyUpdate
from service.play import announcements
from service.play.effects import Effects
from service.schema import requests
from service.schema.snapshot import GameView, Snapshot, TableView
from service.schema.values import FEWEST_LAMPS, LampMeaning, ScoredBy, Sound, Source

MISSED_BELL = announcements.announcement("bell", catalogue().sentence("missed_bell"), Sound.BELL)


class Mirror:
    def __init__(self, table: int) -> None:
        self.party: PartyUpdate | None = None
        self._table = table
        self._in_touch = False
        self._recent = announcements.Recent()
        self._rung: tuple[int, int] | None = None
        self._snapshot: Snapshot | None = None

    @property
    def game(self) -> GameView | None:
        """The party, or None if there is none or it does not have this table."""
        game = self.party.game if self.party else None
        return game if game and self._table <= len(game.tables) else None

    @property
    def here(self) -> TableView | None:
        return self.game.tables[self._table - 1] if self.game else None

    def follow(self, party: PartyUpdate) -> Effects:
        """Take in a new state. Of the announcements that were missed, only an open bell is repeated."""
        self.party, self._snapshot = party, None
        news = [each for each in party.news if self.game and each.table in (None, self._table)]
        if (bell := self._bell()) not in (None, self._rung):
            self._rung = bell
            news += [] if any(each.kind == "bell" for each in news) else [MISSED_BELL]
        elif self.game and self.game.phase == "playing":
            self._rung = None  # the roll that rang it has been undone
        news = self._recent.add(news)
        return Effects(announcements=news, sounds=announcements.sounds(news))

    def set_in_touch(self, in_touch: bool) -> None:
        if in_touch != self._in_touch:
            self._in_touch, self._snapshot = in_touch, None

    def snapshot(self) -> Snapshot:
        if self._snapshot is None:
            game, here = self.game, self.here
            self._snapshot = Snapshot(
                set_up=None,
                game=self._for_this_table(game) if game else None,
                announcements=self._recent.latest,
                tap=requests.name_of_tap(self.request_for_tap()),
                lamps=here.lamps if here and self._in_touch else (LampMeaning.OFF,) * FEWEST_LAMPS,
            )
        return self._snapshot

    def request_for_tap(self) -> requests.Request | None:
        """The request for a tap. It carries ids, so a late tap cannot answer another question."""
        game, here = self.game, self.here
        if not (game and here and self._in_touch):
            return None
        if here.doubt:
            answer = requests.Settle(game_id=game.id, table=here.number, doubt=here.doubt.id)
            return answer if here.doubt.guess else None
        if game.paused:
            return None
        if here.status == "confirming":
            return make_request("confirm", game_id=game.id, round=game.round, table=here.number)
        if here.offer:
            return requests.CountOffer(game_id=game.id, table=here.number, offer=here.offer.id)
        return None

    def request_for_double_tap(self, *, just_rolled: bool) -> requests.Request | None:
        game, here = self.game, self.here
        if not (game and here and self._in_touch):
            return None
        if asked := here.doubt or here.offer:
            return requests.Dismiss(game_id=game.id, table=here.number, doubt=asked.id)
        roll = here.last_roll
        if not (just_rolled and here.can_undo_roll and roll and roll.source is Source.CAMERA):
            return None
        return make_request("undo_roll", game_id=game.id, round=game.round, table=here.number, line=roll.id)

    def _bell(self) -> tuple[int, int] | None:
        """The game and round, if the bell has rung and this table has not confirmed."""
        game, here = self.game, self.here
        return (game.id, game.round) if game and here and here.status in ("finishing", "confirming") else None

    def _for_this_table(self, game: GameView) -> GameView:
        """The party as seen from here: this table has the camera, and the head's table is linked."""

        def turned(table: TableView) -> TableView:
            if table.number == self._table:
                own = ScoredBy.CAMERA if table.way is ScoredBy.LINKED else table.way
                return table.model_copy(update={"way": own, "out_of_touch": not self._in_touch})
            way = ScoredBy.LINKED if table.way is ScoredBy.CAMERA else table.way
            return table.model_copy(update={"way": way, "doubt": None, "offer": None})

        own = tuple(line for line in game.restorable if line.table == self._table)
        return game.model_copy(update={"tables": tuple(map(turned, game.tables)), "restorable": own})
