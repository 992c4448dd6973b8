"""Options that several commands share."""

from typing import Annotated

import typer

from vision.memory import SYMBOL_FACES


def _one_or_six(face: int | None) -> int | None:
    if face not in (None, *SYMBOL_FACES):
        raise typer.BadParameter("a symbol stands for the 1 or the 6")
    return face


Symbol = Annotated[
    int | None,
    typer.Option(metavar="1|6", callback=_one_or_six, help="The face that a logo or a word stands for."),
]
