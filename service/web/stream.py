"""Server-sent events. Each page has a task of its own, so one that stops reading holds up no other."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress

from fastapi.sse import EventSourceResponse, format_sse_event
from starlette.requests import ClientDisconnect
from starlette.types import Message, Receive, Scope, Send

from service.access.phones import Phones, Requester, You
from service.api_types import State
from service.schema.denial import Cause, DeniedError
from service.web import limits
from service.web.following import Follow, Published, event

PING_S = 5
STALLED_S = 30
_PING = format_sse_event(event="ping", data_str="{}")


class Subscribers:
    """The open pages. Lives on the web loop."""

    def __init__(self, state: State, phones: Phones) -> None:
        self.phones = phones
        self.published = Published(state)
        self.closed = False
        self.streams: set[Stream] = set()

    def publish(self, state: State, phones: Phones) -> None:
        earlier, self.published = self.published, Published(state, self.published)
        tables = self.published.tables_changed_since(earlier)
        claimed, self.phones = phones is not self.phones, phones
        for stream in self.streams:
            if tables is None or (claimed and stream.you != phones.you(stream.requester)):
                stream.wake()
            elif not stream.tables:
                stream.wake(urgent=stream.follow == "all")
            elif claimed or stream.tables & tables:
                stream.wake()

    def hurry(self, requester: Requester) -> None:
        """A page is shown its own move at once, whatever its pace."""
        for stream in self.streams:
            if stream.is_stale and stream.requester == requester:
                stream.wake()

    def admit(self, requester: Requester, address: str, follow: Follow) -> "Stream":
        """A sleeping page may never hang up, so an address's newest stream displaces its oldest."""
        same = [stream for stream in self.streams if stream.address == address and not stream.ended]
        if len(same) >= limits.STREAMS_AN_ADDRESS and not requester.own_screen:
            min(same, key=lambda stream: stream.opened_s).end()
        elif len(self.streams) >= limits.STREAMS and not requester.own_screen:
            raise DeniedError(Cause.TOO_MANY, f"{limits.STREAMS} pages are open already.", STALLED_S)
        return Stream(self, requester, address, follow)

    def close(self) -> None:
        self.closed = True
        for stream in self.streams:
            stream.end()


class Stream(EventSourceResponse):
    """Sends the newest state rather than every state, so its backlog cannot grow.

    If the route itself yielded them, FastAPI would queue old states and never drop a stalled page.
    """

    def __init__(self, subscribers: Subscribers, requester: Requester, address: str, follow: Follow) -> None:
        super().__init__(self._events(), headers={"Cache-Control": "no-store", "X-Accel-Buffering": "no"})
        self.requester, self.address, self.follow = requester, address, follow
        self.you: You | None = None
        self.tables: frozenset[int] = frozenset()
        """Those that it was last sent, if it was not sent them all."""
        self._sent_state = b""
        self.opened_s = asyncio.get_running_loop().time()
        self._stale, self._urgent = asyncio.Event(), asyncio.Event()
        self.ended = subscribers.closed
        self._subscribers = subscribers

    @property
    def is_stale(self) -> bool:
        return self._stale.is_set()

    def wake(self, *, urgent: bool = True) -> None:
        self._stale.set()
        if urgent:
            self._urgent.set()

    def end(self) -> None:
        self.ended = True
        self.wake()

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

    async def _events(self) -> AsyncIterator[bytes]:
        loop = asyncio.get_running_loop()
        yield format_sse_event(retry=1000)
        while not self.ended:
            self._stale.clear()
            self._urgent.clear()
            due_s = loop.time() + self._subscribers.published.pace_s
            yield self._unsent() or _PING
            while not await _waited_for(self._stale, PING_S):
                yield _PING
            if not self._urgent.is_set():
                await _waited_for(self._urgent, due_s - loop.time())

    def _unsent(self) -> bytes:
        """Apart from `_events`, whose locals would keep a whole old state for each page that waits."""
        published, sent_you, sent_state = self._subscribers.published, self.you, self._sent_state
        you = self.you = self._subscribers.phones.you(self.requester)
        self.tables = published.tables_of(you) if self.follow == "own" else frozenset()
        state = self._sent_state = published.part(self.tables) if self.tables else published.whole
        return (event("you", you) if you != sent_you else b"") + (b"" if state == sent_state else state)


async def _waited_for(happening: asyncio.Event, most_s: float) -> bool:
    with suppress(TimeoutError):
        async with asyncio.timeout(most_s):
            await happening.wait()
    return happening.is_set()
