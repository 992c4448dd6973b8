from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer
from pydantic import ValidationError

from scorer.errors import unknown
from scorer.games import GAMES
from service.command_line import fail
from service.settings import Settings

_AT_ONE_TABLE = [name for name, game in GAMES.items() if not game.tables_keep_score]


def demo(
    game: Annotated[str, typer.Option(help=f"One of {', '.join(_AT_ONE_TABLE)}.")] = "bank",
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "0.0.0.0",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free one.")] = 8080,
) -> None:
    """Watch a game play itself on the virtual tray, and take over when you like. Nothing is kept."""
    from service.web import console  # slow to import, and `dicestation --help` loads every command

    if game not in _AT_ONE_TABLE:
        fail(f"--game: {unknown('game', game, _AT_ONE_TABLE)}")
    with TemporaryDirectory(prefix="dicestation-demo-", ignore_cleanup_errors=True) as folder:
        try:
            settings = Settings(
                camera="virtual", buttons="virtual", host=host, port=port, data_dir=Path(folder)
            )
        except ValidationError:
            fail(f"--host should be a name or an address, not {host!r}.")
        console.run(settings, demo=game)
