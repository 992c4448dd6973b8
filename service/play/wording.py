"""The station's sentences about doubts and rulings, which pages show as well."""

from collections.abc import Sequence, Set

from service.calls.catalogue import catalogue
from service.schema.values import SetAsideReason
from vision.reading import Reason

STATION_BUTTON = "the station button"


def aside(why: SetAsideReason) -> str:
    return catalogue().sentence(f"aside.{why.name.lower()}")


def advice(reason: Reason) -> str:
    return catalogue().sentence(f"advice.{reason.name.lower()}")


def question(reason: Reason, advice: str, guess: Sequence[int] | None) -> str:
    """What the caller asks about a doubt."""
    say = catalogue().sentence
    faces = [say(f"face.{face}") for face in guess or ()]
    if reason.is_bad_throw:
        return say("question.bad_throw", advice=advice, faces=faces) if faces else advice
    if faces:
        return sentence(say("question.guess", faces=faces))
    return say("question.symbol" if reason is Reason.SYMBOL else "question.no_guess")


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:] + ("" if text.endswith((".", "?", "!")) else ".")


def miscount(seen: int, wanted: Set[int]) -> Reason | None:
    """A reading that is sure of another number of dice was made for the game before."""
    return None if seen in wanted else Reason.MISSING if seen < max(wanted) else Reason.EXTRA
