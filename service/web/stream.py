"""Server-sent events. Each page has a task of its own, so one that stops reading holds up no other."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress

from fastapi.sse import EventSourceResponse, format_sse_event
from pydantic import BaseModel
from starlette.requests import ClientDisconnect
from starlette.types import Message, Receive, Scope, Send

from service.schema.state import State
from service.station.denial import Cause, DeniedError
from service.station.phones import Phones, Requester
from service.web import limits

PING_S = 5
STALLED_S = 30


class Subscribers:
    """The open pages. Lives on the web loop."""

    def __init__(self, state: State, phones: Phones) -> None:
        self.phones = phones
        self.state_event = _event("state", state)
        self.closed = False
        self.streams: set[Stream] = set()

    def publish(self, state: State, phones: Phones) -> None:
        self.state_event = _event("state", state)
        self.phones = phones
        for stream in self.streams:
            stream.news.set()

    def admit(self, requester: Requester, address: str) -> "Stream":
        """A sleeping page may never hang up, so an address's newest stream displaces its oldest."""
        same = [stream for stream in self.streams if stream.address == address and not stream.ended]
        if len(same) >= limits.STREAMS_AN_ADDRESS and not requester.own_screen:
            min(same, key=lambda stream: stream.opened_s).end()
        elif len(self.streams) >= limits.STREAMS and not requester.own_screen:
            raise DeniedError(Cause.TOO_MANY, f"{limits.STREAMS} pages are open already.", STALLED_S)
        return Stream(self, requester, address)

    def close(self) -> None:
        self.closed = True
        for stream in self.streams:
            stream.end()


class Stream(EventSourceResponse):
    """Sends the newest state rather than every state, so its backlog cannot grow.

    If the route itself yielded them, FastAPI would queue old states and never drop a stalled page.
    """

    def __init__(self, subscribers: Subscribers, requester: Requester, address: str) -> None:
        super().__init__(
            self._events(requester), headers={"Cache-Control": "no-store", "X-Accel-Buffering": "no"}
        )
        self.address = address
        self.opened_s = asyncio.get_running_loop().time()
        self.news = asyncio.Event()
        self.ended = subscribers.closed
        self._subscribers = subscribers

    def end(self) -> None:
        self.ended = True
        self.news.set()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_in_time(message: Message) -> None:
            async with asyncio.timeout(STALLED_S):
                await send(message)

        self._subscribers.streams.add(self)
        try:
            with suppress(TimeoutError, ClientDisconnect):
                await super().__call__(scope, receive, send_in_time)
        finally:
            self._subscribers.streams.discard(self)

    async def _events(self, requester: Requester) -> AsyncIterator[bytes]:
        sent_you, sent_state = None, None
        yield format_sse_event(retry=1000)
        while not self.ended:
            self.news.clear()
            you, state = self._subscribers.phones.you(requester), self._subscribers.state_event
            unsent = (_event("you", you) if you != sent_you else b"") + (
                b"" if state is sent_state else state
            )
            sent_you, sent_state = you, state
            yield unsent or format_sse_event(event="ping", data_str="{}")
            with suppress(TimeoutError):
                async with asyncio.timeout(PING_S):
                    await self.news.wait()


def _event(name: str, data: BaseModel) -> bytes:
    return format_sse_event(event=name, data_str=data.model_dump_json())
