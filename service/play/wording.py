"""The station's sentences about moves and rulings."""

from collections.abc import Iterable, Sequence

from scorer import moves
from service.play.words import Aside
from vision.reading import Reason

ASIDES = {
    Aside.STRUCK: "struck out",
    Aside.UNDONE: "undone",
    Aside.PAUSED: "the game was paused",
    Aside.CHANGING_TABLES: "players were changing tables",
    Aside.ROUND_JUST_ENDED: "the round had only just ended",
    Aside.VOID: "everyone had banked",
    Aside.BAD_THROW: "a bad throw, thrown again",
    Aside.DISMISSED: "it was no roll",
    Aside.TYPED_INSTEAD: "this roll was typed in",
    Aside.AFTER_BELL: "thrown after the bell",
    Aside.ROUND_CLOSED: "the round was closed",
    Aside.NOT_THIS_WAY: "this table is not scored by that camera",
    Aside.TOO_LATE: "too late",
}
ADVICE = {
    Reason.MISSING: "A die is missing. Throw it again.",
    Reason.EXTRA: "There is a die too many. Take it out and throw again.",
    Reason.COCKED: "A die is cocked. Throw it again.",
    Reason.DARK: "It is too dark to be sure. Check the dice.",
    Reason.GLARE: "Glare hides a face. Check the dice.",
    Reason.BLURRED: "The picture is blurred. Check the dice.",
    Reason.UNCLEAR: "A face is unclear. Check the dice.",
    Reason.BEHIND: "The station fell behind the dice. Check this roll, and add any that are not in the log.",
    Reason.UNSEEN: "The camera did not see these dice thrown. If they were only set down, it is no roll.",
}
_OUTCOMES = {
    "none": "no points",
    "one": "one point",
    "two": "two points",
    "triple": "three of a kind",
    "bunco": "a Bunco",
}


def listed(items: Iterable[object]) -> str:
    """Such as "Ada, Bo and Cy"."""
    *most, last = map(str, items)
    return f"{', '.join(most)} and {last}" if most else last


def question(reason: Reason, guess: Sequence[int] | None) -> str:
    """What the caller says about a doubt. Whoever taps the station button may not be looking at a screen."""
    return ADVICE[reason] + (f" It looks like {listed(guess)}." if guess else "")


def sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:]}."


def dice(roll: moves.Roll) -> str:
    if roll.faces is not None:
        return listed(roll.faces) if roll.faces else "no dice"
    if roll.outcome is not None:
        return _OUTCOMES[roll.outcome]
    if roll.sum is None:
        return "doubles"
    return f"{roll.sum} as doubles" if roll.doubles else str(roll.sum)


def describe(move: moves.Move) -> str:
    """A move as the log tells it."""
    match move:
        case moves.Roll():
            return f"{move.by} rolls {dice(move)}" if move.by else f"A throw of {dice(move)}"
        case moves.Totals(table, tallies):
            return f"Table {table} has " + ", ".join(f"{name} {t.score}" for name, t in tallies.items())
    fields = {name: getattr(move, name) for name in move.__match_args__}
    return _PHRASES[type(move)].format(**fields)


_PHRASES: dict[type, str] = {
    moves.Bank: "{player} banks",
    moves.Skip: "{player} is skipped",
    moves.Join: "{player} joins",
    moves.Leave: "{player} leaves",
    moves.LastRound: "Round {round} is made the last",
    moves.End: "The game is ended",
    moves.Close: "Round {round} is closed",
    moves.Start: "Round {round} starts",
    moves.Bell: "The bell is rung",
    moves.Confirm: "Table {table} confirms",
    moves.Final: "The totals are entered from paper",
}


def miscount(seen: int, wanted: int) -> Reason | None:
    """A reading that is sure of another number of dice was made for the game before."""
    return None if seen == wanted else Reason.MISSING if seen < wanted else Reason.EXTRA
