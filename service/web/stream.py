"""Server-sent events. Each page has a task of its own, so one that stops reading holds up no other."""

import asyncio
from contextlib import suppress

from fastapi.responses import Response
from pydantic import BaseModel
from starlette.types import Receive, Scope, Send

from service.schema.state import State
from service.station.denial import Cause, DeniedError
from service.station.phones import Caller, Phones, You
from service.web import limits

PING_S = 5
STALLED_S = 30


class Audience:
    """The open pages. Lives on the web loop."""

    def __init__(self, state: State, phones: Phones) -> None:
        self.phones = phones
        self.state_event = _event("state", state)
        self.closed = False
        self.streams: set[Stream] = set()

    def tell(self, state: State, phones: Phones) -> None:
        self.state_event = _event("state", state)
        self.phones = phones
        for stream in self.streams:
            stream.news.set()

    def admit(self, caller: Caller, address: str) -> "Stream":
        """A sleeping page may never hang up, so an address's newest stream displaces its oldest."""
        same = [stream for stream in self.streams if stream.address == address and not stream.ended]
        if len(same) >= limits.STREAMS_AN_ADDRESS and not caller.own_screen:
            min(same, key=lambda stream: stream.opened_s).end()
        elif len(self.streams) >= limits.STREAMS and not caller.own_screen:
            raise DeniedError(Cause.TOO_MANY, f"{limits.STREAMS} pages are open already.", STALLED_S)
        return Stream(self, caller, address)

    def close(self) -> None:
        self.closed = True
        for stream in self.streams:
            stream.end()


class Stream(Response):
    """Sends the newest state rather than every state, so its backlog cannot grow."""

    media_type = "text/event-stream"

    def __init__(self, audience: Audience, caller: Caller, address: str) -> None:
        self.status_code = 200
        self.background = None
        self.init_headers({"Cache-Control": "no-store", "X-Accel-Buffering": "no"})
        self.address = address
        self.opened_s = asyncio.get_running_loop().time()
        self.news = asyncio.Event()
        self.ended = audience.closed
        self._audience = audience
        self._caller = caller
        self._sent_state = b""
        self._sent_you: You | None = None

    def end(self) -> None:
        self.ended = True
        self.news.set()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        self._audience.streams.add(self)
        listener = asyncio.create_task(self._end_on_hang_up(receive))
        try:
            await send({"type": "http.response.start", "status": 200, "headers": self.raw_headers})
            text = b"retry: 1000\n\n" + self._unsent()
            with suppress(TimeoutError):
                while not self.ended:
                    async with asyncio.timeout(STALLED_S):
                        await send({"type": "http.response.body", "body": text, "more_body": True})
                    text = await self._next()
                await send({"type": "http.response.body", "body": b""})
        finally:
            listener.cancel()
            self._audience.streams.discard(self)

    async def _next(self) -> bytes:
        with suppress(TimeoutError):
            async with asyncio.timeout(PING_S):
                await self.news.wait()
        self.news.clear()
        return self._unsent() or b"event: ping\ndata: {}\n\n"

    def _unsent(self) -> bytes:
        you, state = self._audience.phones.you(self._caller), self._audience.state_event
        events = [_event("you", you)] if you != self._sent_you else []
        events += [state] if state is not self._sent_state else []
        self._sent_you, self._sent_state = you, state
        return b"".join(events)

    async def _end_on_hang_up(self, receive: Receive) -> None:
        while (await receive())["type"] != "http.disconnect":
            pass
        self.end()


def _event(name: str, data: BaseModel) -> bytes:
    return f"event: {name}\ndata: {data.model_dump_json()}\n\n".encode()
