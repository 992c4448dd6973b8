"""Answers that are not JSON objects."""

from typing import Any

from fastapi.responses import Response

JPEG, SVG, ZIP, CSV, JSON = "image/jpeg", "image/svg+xml", "application/zip", "text/csv", "application/json"
WAV = "audio/wav"


def serves(media_type: str) -> dict[str, Any]:
    """A route's arguments, so that OpenAPI names the type."""
    return {"response_class": Response, "responses": {200: {"content": {media_type: {}}}}}


def takes(media_type: str) -> dict[str, Any]:
    """A route's `openapi_extra`, if its body is a file."""
    return {"requestBody": {"content": {media_type: {"schema": {"type": "string", "format": "binary"}}}}}


def as_file(name: str) -> dict[str, str]:
    """The header that has a browser save the answer."""
    return {"Content-Disposition": f'attachment; filename="{name}"'}


def download(content: str | bytes, media_type: str, name: str) -> Response:
    return Response(content, media_type=media_type, headers=as_file(name))


def download_csv(text: str, name: str) -> Response:
    """With a byte-order mark, without which Excel garbles accents."""
    return download(text.encode("utf-8-sig"), CSV, name)
