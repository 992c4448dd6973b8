"""The station's sentences about doubts and rulings."""

from collections.abc import Sequence, Set

from scorer.names import listed
from service.schema.values import SetAsideReason
from vision.reading import Reason

ASIDES = {
    SetAsideReason.STRUCK: "struck out",
    SetAsideReason.UNDONE: "undone",
    SetAsideReason.PAUSED: "the game was paused",
    SetAsideReason.CHANGING_TABLES: "players were changing tables",
    SetAsideReason.ROUND_JUST_ENDED: "the round had only just ended",
    SetAsideReason.VOID: "everyone had banked",
    SetAsideReason.BAD_THROW: "a bad throw, thrown again",
    SetAsideReason.DISMISSED: "it was no roll",
    SetAsideReason.TYPED_INSTEAD: "this roll was typed in",
    SetAsideReason.AFTER_BELL: "thrown after the bell",
    SetAsideReason.ROUND_CLOSED: "the round was closed",
    SetAsideReason.NOT_THIS_WAY: "this table is not scored by that camera",
    SetAsideReason.TOO_LATE: "too late",
    SetAsideReason.GAME_ENDED: "the game was ended while a doubt was open",
    SetAsideReason.KEPT: "those dice were being kept",
}
STATION_BUTTON = "the station button"
_FACES = ("one", "two", "three", "four", "five", "six")

ADVICE = {
    Reason.MISSING: "A die is missing. Throw it again.",
    Reason.EXTRA: "There is a die too many. Take it out and throw again.",
    Reason.COCKED: "A die is cocked. Throw it again.",
    Reason.DARK: "It is too dark to be sure. Check the dice.",
    Reason.GLARE: "Glare hides a face. Check the dice.",
    Reason.BLURRED: "The picture is blurred. Check the dice.",
    Reason.UNCLEAR: "A face is unclear. Check the dice.",
    Reason.NUMERALS: "A die has numerals, and the station reads only pips. Check the dice.",
    Reason.SYMBOL: "A die shows a symbol. Say once whether it stands for the 1 or the 6.",
    Reason.BEHIND: "The station fell behind the dice. Check this roll, and add any that are not in the log.",
    Reason.UNSEEN: "The camera did not see these dice thrown. If they were only set down, it is no roll.",
}


def question(reason: Reason, advice: str, guess: Sequence[int] | None) -> str:
    """What the caller asks about a doubt. It names the guess, since a tap of the station button says yes."""
    faces = listed([_FACES[face - 1] for face in guess]) if guess else None
    if reason.is_bad_throw:
        return f"{advice} Or {faces}?" if faces else advice
    if faces:
        return f"{faces.capitalize()}?"
    return "Is this a 1 or a 6?" if reason is Reason.SYMBOL else "What was rolled?"


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:] + ("" if text.endswith((".", "?", "!")) else ".")


def miscount(seen: int, wanted: Set[int]) -> Reason | None:
    """A reading that is sure of another number of dice was made for the game before."""
    return None if seen in wanted else Reason.MISSING if seen < max(wanted) else Reason.EXTRA
