"""Slow requests take turns: many threads of Python at work would starve the one that watches the dice."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any, Literal

from fastapi import Depends, Request
from starlette.requests import ClientDisconnect

Queue = Literal["games", "history", "chances", "photo", "voice"]


@asynccontextmanager
async def turn(request: Request, queue: Queue) -> AsyncIterator[None]:
    """A request is dropped if whoever asked has hung up while it waited."""
    await request.body()  # word of a hang-up comes after the body
    async with request.app.state.turns[queue]:
        if await request.is_disconnected():
            raise ClientDisconnect
        yield


def in_turn(queue: Queue) -> list[Any]:
    """A route's `dependencies`."""

    async def take(request: Request) -> AsyncIterator[None]:
        async with turn(request, queue):
            yield

    return [Depends(take, scope="function")]


IN_TURN = in_turn("games")
