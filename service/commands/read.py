"""`dicestation read`: the dice in photos."""

import json
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer
from cv2.typing import MatLike
from rich.console import Console
from rich.progress import Progress
from rich.text import Text

from models.network import NetworkError
from service.command_line import Symbol, fail
from vision.annotate import annotated
from vision.jpeg import encode_jpeg
from vision.memory import DiceMemory
from vision.photo import SUFFIXES, PhotoError, load_photo
from vision.reader import Reader
from vision.reading import Reading, Reason


def read(
    photos: Annotated[list[str], typer.Argument(help="Photos, or folders of them.", metavar="PHOTO...")],
    dice: Annotated[int | None, typer.Option(min=1, help="Be sure only of exactly this many dice.")] = None,
    symbol: Symbol = None,
    annotate: Annotated[
        Path | None, typer.Option(file_okay=False, metavar="DIR", help="Save copies that show what was seen.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object for each photo.")] = False,
) -> None:
    """Read the dice in photos: JPEG, PNG, WebP, BMP, TIFF or, with pillow-heif, HEIC."""
    results, messages = Console(soft_wrap=True), Console(stderr=True, soft_wrap=True)
    try:
        reader = Reader()
    except NetworkError as error:
        fail(error)
    names = [name for photo in photos for name in _photos_in(photo)]
    failed, quiet = False, len(names) < 2 or not messages.is_terminal
    # Results pass through the bar only if they share its terminal; a pipe must get them itself.
    with Progress(
        console=messages, transient=True, disable=quiet, redirect_stdout=results.is_terminal
    ) as progress:
        for name in progress.track(names, description="Reading"):
            try:
                if Path(name).is_dir():
                    raise PhotoError("is a folder with no photos in it")
                photo = load_photo(Path(name))
                reading = reader.read(photo.picture, dice, memory=DiceMemory(symbol=symbol))
                if as_json:
                    print(json.dumps(_described(name, reading, photo.shrunk)), flush=True)
                else:
                    results.print(_sentence(name, reading))
                if annotate:
                    _save(annotated(photo.picture, reading), annotate, Path(name).stem)
                del photo  # before the next is decoded
            except PhotoError as error:
                failed = True
                messages.print(Text(f"{_printable(name)}: {error}", "red"))
    raise typer.Exit(int(failed))


def _photos_in(name: str) -> Iterator[str]:
    """The photos in a folder and its subfolders; or else the name itself, as it was typed."""
    found = [
        str(Path(folder, file))
        for folder, _, files in os.walk(name)
        for file in files
        if Path(file).suffix.lower() in SUFFIXES and not file.startswith(".")
    ]
    yield from sorted(found) or [name]


def _described(name: str, reading: Reading, shrunk: int) -> dict[str, object]:
    dice = [
        {
            "face": die.face,
            "confidence": round(die.confidence, 4),
            "box": [shrunk * edge for edge in die.box],
            "reason": die.doubt,
            "symbol": die.symbol,
        }
        for die in sorted(reading.dice, key=lambda die: die.face)
    ]
    return {
        "file": name,
        "faces": reading.faces,
        "sure": reading.sure,
        "reason": reading.reason,
        "confidence": round(reading.confidence, 4),
        "dice": dice,
    }


def _sentence(name: str, reading: Reading) -> Text:
    faces = " ".join(map(str, reading.faces)) or "no dice"
    if reading.sure:
        return Text.assemble(_printable(name), ": ", (faces, "bold green"))
    hint = "; say what it stands for with --symbol 1 or --symbol 6" if reading.reason is Reason.SYMBOL else ""
    return Text.assemble(
        _printable(name), ": ", (faces, "bold yellow"), f"  (unsure: {reading.reason}{hint})"
    )


def _printable(name: str) -> str:
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in name)


def _save(picture: MatLike, folder: Path, stem: str) -> None:
    """Never over another file, which could be one of the photos."""
    stem = os.fsdecode(os.fsencode(stem)[:200])
    try:
        folder.mkdir(parents=True, exist_ok=True)
        path, copies = folder / f"{stem}.jpg", 1
        while path.exists():
            copies += 1
            path = folder / f"{stem}-{copies}.jpg"
        path.write_bytes(encode_jpeg(picture, 95))
    except OSError as error:
        raise PhotoError(f"cannot save its annotated copy in {folder}: {error.strerror}") from error
