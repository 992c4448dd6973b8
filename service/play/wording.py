"""The station's sentences about doubts and rulings."""

from collections.abc import Sequence

from scorer.names import listed
from service.schema.values import Aside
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
    Aside.GAME_ENDED: "the game was ended while a doubt was open",
}
ADVICE = {
    Reason.MISSING: "A die is missing. Throw it again.",
    Reason.EXTRA: "There is a die too many. Take it out and throw again.",
    Reason.COCKED: "A die is cocked. Throw it again.",
    Reason.DARK: "It is too dark to be sure. Check the dice.",
    Reason.GLARE: "Glare hides a face. Check the dice.",
    Reason.BLURRED: "The picture is blurred. Check the dice.",
    Reason.UNCLEAR: "A face is unclear. Check the dice.",
    Reason.SYMBOL: "A die shows a symbol. Say once whether it stands for the 1 or the 6.",
    Reason.BEHIND: "The station fell behind the dice. Check this roll, and add any that are not in the log.",
    Reason.UNSEEN: "The camera did not see these dice thrown. If they were only set down, it is no roll.",
}


def question(reason: Reason, guess: Sequence[int] | None) -> str:
    """What the caller says about a doubt. Whoever taps the station button may not be looking at a screen."""
    return ADVICE[reason] + (f" It looks like {listed(guess)}." if guess else "")


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:] + ("" if text.endswith((".", "?", "!")) else ".")


def miscount(seen: int, wanted: int) -> Reason | None:
    """A reading that is sure of another number of dice was made for the game before."""
    return None if seen == wanted else Reason.MISSING if seen < wanted else Reason.EXTRA
