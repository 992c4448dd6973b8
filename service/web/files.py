"""Answers that are not JSON objects."""

from typing import Annotated, Any

from fastapi import Query
from fastapi.responses import Response

JPEG, SVG, ZIP, CSV, JSON = "image/jpeg", "image/svg+xml", "application/zip", "text/csv", "application/json"


Bom = Annotated[bool, Query(description="Begin with a byte-order mark, without which Excel garbles accents.")]


def serves(media_type: str) -> dict[str, Any]:
    """A route's arguments, so that OpenAPI names the type."""
    return {"response_class": Response, "responses": {200: {"content": {media_type: {}}}}}


def download(content: str | bytes, media_type: str, name: str) -> Response:
    return Response(
        content, media_type=media_type, headers={"Content-Disposition": f'attachment; filename="{name}"'}
    )


def download_csv(text: str, name: str, *, bom: bool) -> Response:
    return download(text.encode("utf-8-sig" if bom else "utf-8"), CSV, name)
