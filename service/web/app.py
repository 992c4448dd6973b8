"""The web application: the API, and the page's files."""

import asyncio
import mimetypes
from collections import defaultdict

from fastapi import FastAPI, Request
from fastapi.responses import Response

from service.runtime import LiveStation
from service.schema.denial import Cause, DeniedError
from service.station.station import VERSION
from service.store.database import DamagedError
from service.web import limits, problems
from service.web.guard import Guard
from service.web.page import PageFiles
from service.web.routes import (
    access,
    backup,
    buttons,
    camera_choice,
    corrections,
    games,
    groups,
    hardware,
    highlights,
    history,
    link,
    log,
    names,
    phone_cameras,
    phone_frames,
    photo,
    play,
    station,
    voice,
    wifi,
)
from service.web.stream import Subscribers

API = "/api/v1"

# Python would ask Windows' registry, which often calls a script plain text. No browser runs it then.
_PAGE_TYPES = {".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_PAGE = PageFiles()
_DESCRIPTION = (
    "Anyone may watch. The station's own screen is host, and a phone is known by a cookie that the station "
    "sets. A POST with an `Idempotency-Key` header can be repeated without a second effect."
)


def create_app(live: LiveStation, subscribers: Subscribers) -> FastAPI:
    for ending, media_type in _PAGE_TYPES.items():
        mimetypes.add_type(media_type, ending)
    app = FastAPI(
        title="dicestation",
        version=VERSION,
        description=_DESCRIPTION,
        openapi_url=f"{API}/openapi.json",
        docs_url=None,  # both documentation pages load their scripts from the internet
        redoc_url=None,
        redirect_slashes=False,
        responses=problems.DOCUMENTED,
        generate_unique_id_function=lambda route: route.name,
        telemetry={"auto_configure": False, "tracing": False, "metrics": False, "logs": False},
    )
    app.state.live, app.state.subscribers = live, subscribers
    app.state.attempts, app.state.history_done = access.Attempts(), {}
    app.state.turns = defaultdict(asyncio.Lock)
    app.state.aim_checks = limits.Allowance(limits.AIM_CHECKS)
    app.include_router(phone_frames.router)  # first, since it is asked for most
    for routes in (
        play,
        access,
        games,
        highlights,
        corrections,
        log,
        history,
        groups,
        names,
        hardware,
        buttons,
        photo,
        phone_cameras,
        station,
        voice,
        camera_choice,
        wifi,
        backup,
        link,
    ):
        app.include_router(routes.router, prefix=API)
    # Not a mount, which would also catch an API route that is asked for with the wrong method.
    app.router.default = _PAGE
    app.add_middleware(
        Guard,
        names=live.settings.allowed_hosts,
        clock=live.clock,
        you=lambda requester: live.phones.you(requester),
    )
    problems.explain_failures(app)

    @app.exception_handler(DamagedError)
    async def recover(_: Request, error: DamagedError) -> Response:
        live.recover()
        return problems.answer(DeniedError(Cause.STORAGE, f"{error} Restoring the last backup."))

    return app
