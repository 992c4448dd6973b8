"""What every request passes first: other web sites and floods are turned away, and the requester is named."""

import asyncio
import hashlib
import ipaddress
import re
import secrets
import socket
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, replace

from starlette.datastructures import MutableHeaders
from starlette.requests import ClientDisconnect, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from service.access.phones import Requester, You
from service.schema.denial import Cause, DeniedError
from service.web import limits, problems

COOKIE = "dicestation"
COOKIE_S = 400 * 86_400  # the longest that browsers allow
HOST_UPLOADS = {
    "/api/v1/history/records": limits.RECORD,
    "/api/v1/setup/photo": limits.PHOTO,
    "/api/v1/voice/recording": limits.RECORDING,
    "/api/v1/backup": limits.BACKUP,
}
CAMERA_PATH = "/api/phone-camera"
NO_CAMERA = "This phone is not a camera of this station. Scan the host's code."
# Nobody on the internet can own a name under these, so none can be pointed at the station from outside.
HOME_DOMAINS = ("local", "lan", "home", "home.arpa", "internal", "localdomain")
PROXY_HEADERS = ("forwarded", "x-forwarded-for", "x-forwarded-host", "x-real-ip", "via")
SAFE_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data: blob:; object-src 'none'; base-uri 'none'; "
        "form-action 'self'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


@dataclass(frozen=True)
class Arrival:
    """What the guard found out about a request. Routes find it in `request.state.arrival`."""

    requester: Requester
    address: str
    at_s: float
    request_id: str | None
    """The same for a repeat: the same key, method, path and body."""


class Guard:
    def __init__(
        self,
        app: ASGIApp,
        *,
        names: Iterable[str],
        clock: Callable[[], float],
        you: Callable[[Requester], You],
    ) -> None:
        self._app = app
        self._clock, self._you = clock, you
        machine = socket.gethostname().lower()
        short = machine.partition(".")[0]
        self._names = {"localhost", machine, short, *(f"{short}.{domain}" for domain in HOME_DOMAINS)}
        self._names.update(name.lower() for name in names)
        self._reads, self._changes = limits.Allowance(limits.READS), limits.Allowance(limits.CHANGES)
        self._pictures = limits.Allowance(limits.CAMERA_REQUESTS)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        request = Request(scope, receive)
        try:
            self._check_site(request)
        except DeniedError as denial:
            await problems.answer(denial)(scope, receive, _stamping(send, None))
            return
        token = request.cookies.get(COOKIE, "")
        new_token = None if re.fullmatch(r"[\w-]{43}", token, re.ASCII) else secrets.token_urlsafe(32)
        send = _stamping(send, new_token)
        try:
            request.state.arrival, body = await self._admit(request, new_token or token)
        except DeniedError as denial:
            await problems.answer(denial)(scope, receive, send)
        except ClientDisconnect:
            pass
        else:
            with suppress(ClientDisconnect):
                await self._app(scope, receive if body is None else _giving_again(body, receive), send)

    def _check_site(self, request: Request) -> None:
        headers = request.headers
        host = headers.get("host", "").lower()
        name = re.sub(r":\d*$", "", host).removesuffix(".")
        if name not in self._names and _ip_address(name.strip("[]")) is None:
            message = f"This station is not called {name[:80]!r}. Use its address, or set allowed_hosts."
            raise DeniedError(Cause.UNKNOWN_HOST, message)
        own_origin = headers.get("origin", f"http://{host}").lower() in (f"http://{host}", f"https://{host}")
        own_site = headers.get("sec-fetch-site", "none") in ("none", "same-origin")
        link_to_page = request.method == "GET" and headers.get("sec-fetch-dest") == "document"
        link_to_page &= not request.scope["path"].startswith("/api/")
        if not own_origin or not (own_site or link_to_page):
            raise DeniedError(Cause.CROSS_SITE, "Other web sites cannot use the station.")

    async def _admit(self, request: Request, token: str) -> tuple[Arrival, bytes | None]:
        address, own_screen = client_address(request)
        requester = Requester(_digest(token), own_screen)
        body = await _read_body(request, self._allow(request, requester, address))
        key = request.headers.get("idempotency-key")
        request_id = _digest(repr((key, request.method, request.scope["path"], body))) if key else None
        # Stamped only now, or a phone could send its headers early and finish the BANK after seeing the dice.
        return Arrival(requester, address, self._clock(), request_id), body

    def _allow(self, request: Request, requester: Requester, address: str) -> limits.Body:
        """Count the request against its rate, and say what it may carry."""
        path, you = request.scope["path"], self._you(requester)
        as_camera = path.startswith(f"{CAMERA_PATH}/")
        if as_camera and you.camera:
            self._pictures.spend(requester.phone, self._clock())
            return limits.CAMERA
        if not requester.own_screen:
            allowance = self._reads if request.method in ("GET", "HEAD") else self._changes
            allowance.spend(address, self._clock())
        if as_camera:
            raise DeniedError(Cause.NOT_YOURS, NO_CAMERA)
        allowed = HOST_UPLOADS.get(path, limits.BODY)
        return allowed if you.host else replace(limits.BODY, media_type=allowed.media_type)


def client_address(request: Request) -> tuple[str, bool]:
    """The requester's address, and whether it is the station's own screen. A proxy's clients never are."""
    peer = request.client.host if request.client else ""
    address = _ip_address(peer)
    if address is None or not (getattr(address, "ipv4_mapped", None) or address).is_loopback:
        return peer, False
    if any(header in request.headers for header in PROXY_HEADERS):
        return request.headers.get("x-forwarded-for", "proxy").rpartition(",")[2].strip()[:64], False
    return peer, True


def _ip_address(text: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(text)
    except ValueError:
        return None


async def _read_body(request: Request, allowed: limits.Body) -> bytes | None:
    """None if that is left to the route."""
    if allowed.streamed:
        if request.method == "POST":
            _check_type(request, allowed)
        return None
    body = bytearray()
    try:
        async with asyncio.timeout(allowed.within_s):
            async for chunk in request.stream():
                body += chunk
                if len(body) > allowed.most_bytes:
                    raise DeniedError(
                        Cause.TOO_LARGE, f"The body is larger than {allowed.most_bytes:,} bytes."
                    )
    except TimeoutError:
        raise DeniedError(
            Cause.TOO_SLOW, f"The body took more than {allowed.within_s} s to arrive."
        ) from None
    if body:
        _check_type(request, allowed)
    return bytes(body)


def _check_type(request: Request, allowed: limits.Body) -> None:
    if request.headers.get("content-type", "").partition(";")[0].strip().lower() != allowed.media_type:
        raise DeniedError(Cause.NOT_JSON, f"Send the body with Content-Type: {allowed.media_type}.")


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:32]


def _giving_again(body: bytes, receive: Receive) -> Receive:
    unread: list[Message] = [{"type": "http.request", "body": body, "more_body": False}]

    async def again() -> Message:
        return unread.pop() if unread else await receive()

    return again


def _stamping(send: Send, new_token: str | None) -> Send:
    async def stamp(message: Message) -> None:
        if message["type"] == "http.response.start":
            headers = MutableHeaders(scope=message)
            for name, value in SAFE_HEADERS.items():
                headers.setdefault(name, value)
            if new_token:
                # Lax, since under Strict a link from elsewhere would arrive without it, and replace it.
                cookie = f"{COOKIE}={new_token}; Max-Age={COOKIE_S}; Path=/; HttpOnly; SameSite=Lax"
                headers.append("Set-Cookie", cookie)
        await send(message)

    return stamp
