"""What the caller makes of a Bunco party."""

from collections.abc import Iterator, Sequence
from typing import Any, ClassVar

from scorer.games.bunco.party import HEAD, Party
from scorer.games.bunco.party_table import TableStatus
from service.games.bunco import BuncoCaller
from service.games.party.shown import knows_turns, rolls_for_ghost
from service.play.announcements import announcement
from service.play.caller import Moment
from service.play.journal.playthrough import PlayedStep
from service.schema.snapshot import Announcement
from service.schema.values import ScoredBy, Sound


class PartyCaller(BuncoCaller[Party]):
    renamed: ClassVar = {"round": "change_tables"}
    sounds: ClassVar = {
        **BuncoCaller.sounds,
        "bell": Sound.BELL,
        **dict.fromkeys(("started", "confirmed", "table_added"), Sound.CLICK),
        **dict.fromkeys(("change_tables", "roll_off", "table_closed"), Sound.LOOK),
    }
    sums_up_round: ClassVar = "change_tables"

    def facts(self, game: Party) -> dict[str, Any]:
        return {**super().facts(game), "tables": game.table_count}

    def news(self, moment: Moment[Party], kind: str) -> str:
        game = moment.after
        if kind == "bell" and any(table.status is TableStatus.FINISHING for table in game.tables):
            kind = "bell_finish_turn"
        elif kind == "started" and game.round == game.rounds:
            kind = "final_round"
        return super().news(moment, kind)

    def remarks(self, moment: Moment[Party], kind: str) -> Iterator[str]:
        yield from super().remarks(moment, kind)
        if kind == "started" and moment.after.round == moment.after.rounds:
            yield self.state_of_race(moment.after)

    def points_before(self, moment: Moment[Party]) -> int:
        return _own_and_other_points(moment)[0]

    def points_to_beat(self, moment: Moment[Party]) -> int:
        return _own_and_other_points(moment)[1]

    def races_to_goal(self, moment: Moment[Party]) -> bool:
        return moment.call.table == HEAD and not moment.after.bell

    def turn_after(self, step: PlayedStep, game: Party, ways: Sequence[ScoredBy]) -> str:
        is_known = step.table and knows_turns(game, ways[step.table - 1])
        return super().turn_after(step, game, ways) if is_known else ""

    def to_roll(self, step: PlayedStep, game: Party, roller: str) -> str:
        partner = rolls_for_ghost(game, step.table or HEAD)
        return (
            self.sentence("to_roll_for_ghost", who=partner)
            if partner
            else super().to_roll(step, game, roller)
        )

    def instead_of_position(self, old: Party, new: Party, kind: str) -> Announcement | None:
        if old.round == new.round and not new.finished and old.seating() != new.seating():
            return announcement(kind, f"{self.sentence(kind)} {self.sentence('check_seats')}", Sound.LOOK)
        if not (old.by_hand and new.by_hand and old.round == new.round) or old.bell == new.bell:
            return None
        if new.bell:
            return announcement("bell", f"{self.sentence(kind)} {self.sentence('rings_bell')}", Sound.BELL)
        return announcement(kind, self.sentence("bell_taken_back"), Sound.LOOK)


def _own_and_other_points(moment: Moment[Party]) -> tuple[int, int]:
    """Of the roller's team and the other, before the roll."""
    table = moment.before.table(moment.call.table or HEAD)
    team = table.seats.index(moment.call.players[0]) % 2
    return table.points[team], table.points[1 - team]
