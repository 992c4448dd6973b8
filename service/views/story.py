"""Highlights that the stories of several games share."""

from collections.abc import Iterable, Mapping, Sequence

from scorer import Game
from scorer.moves import Roll
from scorer.standings import NOTHING
from service.play.journal.playthrough import PlayedStep, Playthrough
from service.schema.story import Highlight
from service.views.replay import presses_near


def counted(count: int, unit: str) -> str:
    return f"{count:,} {unit}{'' if count == 1 else 's'}"


def with_most(counts: Mapping[str, int]) -> tuple[tuple[str, ...], int]:
    most = max(counts.values(), default=0)
    return tuple(name for name, count in counts.items() if count == most), most


def loses_the_pot(step: PlayedStep) -> bool:
    return isinstance(step.move, Roll) and not step.after.at_stake


def photo_finish(playthrough: Playthrough, rolls: Iterable[PlayedStep], roll_name: str) -> Highlight | None:
    """The press that came nearest to any of these rolls."""
    near = [(press, roll) for roll in rolls for press in presses_near(playthrough, roll)]
    if not near:
        return None
    press, roll = min(near, key=lambda pair: abs(pair[0].margin_s))
    pot, number = f"{roll.before.at_stake:,}", roll.line.round
    return Highlight(
        title="Closest call",
        figure=f"{abs(press.margin_s):.2f} s",
        players=(press.player,),
        text=f"Saved {pot} from {roll_name} in round {number}."
        if press.before_roll
        else f"Too late to save {pot} from {roll_name} in round {number}.",
    )


def turning_point(game: Game, ranking: Sequence[str] = ("score",), unit: str = "point") -> Highlight | None:
    """The round in which the only winner took the lead for good. `unit` is that of the first count."""
    if len(game.winners()) != 1 or len(game.totals) < 2 or len(game.past) < 2:
        return None
    (winner,), totals = game.winners(), dict.fromkeys(game.totals, NOTHING)
    since, behind = 1, 0
    for played in game.past[:-1]:
        totals = {name: total + played.tallies.get(name, NOTHING) for name, total in totals.items()}
        ranks = {name: [total[count] for count in ranking] for name, total in totals.items()}
        own, best = ranks.pop(winner), max(ranks.values())
        if own <= best:
            since, behind = played.number + 1, best[0] - own[0]
    if since == 1:
        text = "Led after every round."
    elif behind:
        text = f"Came from {counted(behind, unit)} behind to lead for good."
    else:
        text = "Pulled clear, and was never caught."
    return Highlight(title="Turning point", figure=f"Round {since}", players=(winner,), text=text)
