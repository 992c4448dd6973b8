"""The story of a game: the few things that people will tell of it."""

from pydantic import Field

from service.schema.values import View


class Highlight(View):
    title: str
    figure: str = Field(description="A few characters, to be shown large.")
    players: tuple[str, ...] = ()
    text: str = Field(description="A sentence that names nobody, since people may be renamed.")


class Story(View):
    title: str
    started: str = Field(description="ISO 8601, by the station's clock.")
    winners: tuple[str, ...]
    highlights: tuple[Highlight, ...] = Field(description="At most four. None if too little was played.")
