"""The `dicestation` command."""

import importlib
import os
import pkgutil
import sys
from collections.abc import Sequence
from importlib.metadata import version
from typing import Annotated

import typer

from service import commands

NO_THREAD_POOLS = {"OPENBLAS_NUM_THREADS": "1", "OPENCV_FOR_THREADS_NUM": "1"}
"""On pictures as small as ours, numpy's and OpenCV's extra threads only add work. Benchmarks use none."""


def build(arguments: Sequence[str] = ()) -> typer.Typer:
    """The command line. Only the command that `arguments` names is loaded, since imports are slow on a Pi."""
    app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
    app.callback()(_dicestation)
    names = [module.name for module in pkgutil.iter_modules(commands.__path__)]
    for name in [name for name in arguments[:1] if name in names] or names:
        app.command(name)(getattr(importlib.import_module(f"{commands.__name__}.{name}"), name))
    return app


def main() -> None:
    os.environ.update(NO_THREAD_POOLS)
    build(sys.argv[1:])(prog_name="dicestation")


def _show_version(asked: bool) -> None:
    if asked:
        print(f"dicestation {version('dicestation')}")
        raise typer.Exit


def _dicestation(
    _version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """Reads real dice under a camera and keeps the score."""
