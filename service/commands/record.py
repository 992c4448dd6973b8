"""`dicestation record`: labelled throws from any camera, in the fixtures' format."""

from itertools import islice
from pathlib import Path
from typing import Annotated

import typer

from hardware.cameras.camera import CameraError
from service.appliance.choices import with_choices
from service.capture.recorded_throws import throws_from
from service.capture.recording import free_name, labelled, save, throw_files
from service.command_line import Config, fail
from service.settings import SettingsError, load_settings
from vision.events import Thrown
from vision.reader import Reader


def record(
    folder: Annotated[Path, typer.Argument(readable=False, help="Throws are added to this folder.")],
    camera: Annotated[
        str | None, typer.Option(metavar="auto|pi|usb:N|virtual|URL|VIDEO", help="As for serve.")
    ] = None,
    dice: Annotated[int, typer.Option(min=1, max=6, help="How many dice make a throw.")] = 2,
    throws: Annotated[int, typer.Option(min=1, help="Stop after this many, or at Ctrl+C.")] = 10,
    ask: Annotated[bool, typer.Option("--ask", help="Ask for the true faces after each throw.")] = False,
    seed: Annotated[int, typer.Option(min=0, help="Picks the virtual tray, its dice and throws.")] = 0,
    config: Config = None,
) -> None:
    """Save throws with their frames and labels, for tests or training. Stop the station first."""
    count = 0
    try:
        settings = with_choices(load_settings(config, camera=camera))
        folder.mkdir(parents=True, exist_ok=True)
        with throws_from(settings, Reader(), dice, seed) as source:
            typer.echo(f"Watching for throws of {dice} {'die' if dice == 1 else 'dice'}.")
            for thrown, truth in islice(source, throws):
                name = free_name(folder)
                files, label = throw_files(thrown, name, dice)
                if truth:
                    label = labelled(label, None if truth.bad else truth.faces, "renderer")
                elif ask:
                    label = labelled(label, _ask_faces(thrown, dice), "person")
                save(folder, files, label)
                count += 1
                typer.echo(f"{name}: {' + '.join(map(str, label['faces'] or ())) or 'unreadable'}")
    except (CameraError, SettingsError) as error:
        fail(error)
    except OSError as error:
        fail(f"{error.filename or folder}: {error.strerror}")
    except (KeyboardInterrupt, typer.Abort):
        typer.echo()
    typer.echo(f"Saved {count} throw{'' if count == 1 else 's'} in {folder}.")


def _ask_faces(thrown: Thrown, dice: int) -> list[int] | None:
    guess = " ".join(map(str, thrown.reading.faces))
    while True:
        answer = typer.prompt('True faces, or "bad"', default=guess if thrown.reading.sure else None)
        if answer.strip().lower() == "bad":
            return None
        faces = [digit for digit in answer if digit not in " ,+"]
        if len(faces) == dice and all(face in "123456" for face in faces):
            return [int(face) for face in faces]
        typer.echo(f"Type {dice} of the faces 1 to 6.")
