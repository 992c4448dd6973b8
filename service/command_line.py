"""What several commands share: options, and the way to fail."""

import sys
from pathlib import Path
from typing import Annotated, NoReturn

import typer

from vision.memory import SYMBOL_FACES


def fail(cause: object) -> NoReturn:
    print(cause, file=sys.stderr)
    raise typer.Exit(1)


def _one_or_six(face: int | None) -> int | None:
    if face not in (None, *SYMBOL_FACES):
        raise typer.BadParameter("a symbol stands for the 1 or the 6")
    return face


Config = Annotated[Path | None, typer.Option(help="The settings file.")]
DataDir = Annotated[Path | None, typer.Option(help="Where games and pictures are kept.")]
Symbol = Annotated[
    int | None,
    typer.Option(metavar="1|6", callback=_one_or_six, help="The face that a logo or a word stands for."),
]
