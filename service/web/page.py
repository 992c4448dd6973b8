"""Serves the page's files."""

import asyncio
from pathlib import Path

from fastapi.responses import FileResponse, Response
from fastapi.staticfiles import StaticFiles
from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.staticfiles import NotModifiedResponse
from starlette.types import Scope

FOLDER = Path(__file__).parent.parent / "page"


class PageFiles(StaticFiles):
    """Keeps each file in memory. Read again for every phone, the page's files cost three times as much."""

    def __init__(self, folder: Path = FOLDER) -> None:
        super().__init__(directory=folder, html=True, check_dir=False)
        self._kept: dict[str, tuple[bytes, Headers]] = {}

    async def get_response(self, path: str, scope: Scope) -> Response:
        if scope["path"].startswith("/api/") or "\0" in path:
            raise HTTPException(404)
        if "range" in Headers(scope=scope):  # Safari plays a video only if it gets the part that it asks for
            return await super().get_response(path, scope)
        if path not in self._kept or scope["method"] != "GET":
            found = await super().get_response(path, scope)
            if not isinstance(found, FileResponse):
                return found
            self._kept[path] = await asyncio.to_thread(Path(found.path).read_bytes), found.headers
        content, headers = self._kept[path]
        if self.is_not_modified(headers, Headers(scope=scope)):
            return NotModifiedResponse(headers)
        return Response(content, headers=headers)
