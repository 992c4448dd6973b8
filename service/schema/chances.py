"""Chances of winning, each from 0 to 1. A shared win counts for all who share it."""

from pydantic import Field

from service.schema.values import Exact, View


class PlayerChances(View):
    name: str
    chance: float
    if_bank: float | None = Field(description="If they bank now. None if they cannot.")
    if_stay: float | None = Field(description="If they stay for the next roll instead.")


class ChanceLine(View):
    name: str
    chances: tuple[float, ...] = Field(description="Before the game, and then after each round.")


class DecidingBank(View):
    """The winner's BANK that their chance owed most to."""

    player: str
    round: int
    points: Exact
    chance: float = Field(description="After that round.")
    chance_without: float = Field(description="After that round, had it brought them nothing.")


class ChancesByRound(View):
    players: tuple[ChanceLine, ...] = Field(description="In order of rank.")
    deciding_bank: DecidingBank
