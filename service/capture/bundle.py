"""One throw as a zip in the fixtures' format, so that a real misread can become a test."""

import io
import json
import zlib
from collections.abc import Sequence
from typing import Any
from zipfile import ZipFile

from service.capture.footage import Polygon, framing
from service.capture.recording import LABELS, labelled, throw_files
from vision.events import Thrown


def pack_throw(thrown: Thrown, faces: Sequence[int] | None = None, outline: Polygon = ()) -> bytes:
    """Labelled with the `faces` that a person saw, or else with what was read. `outline` is the tray's."""
    # Names must differ, so that several bundles can be unpacked into one folder.
    name = f"throw-{zlib.crc32(repr(thrown).encode()):08x}"
    files, label = throw_files(thrown, name)
    label |= {"framing": framing(thrown, outline)}
    return _zip(files, label if faces is None else labelled(label, faces, "person"))


def relabel(bundle: bytes, faces: Sequence[int]) -> bytes:
    """The same bundle, with the faces that a person saw."""
    with ZipFile(io.BytesIO(bundle)) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    label = json.loads(files.pop(LABELS))
    return _zip(files, labelled(label, faces, "person"))


def _zip(files: dict[str, bytes], label: dict[str, Any]) -> bytes:
    packed = io.BytesIO()
    with ZipFile(packed, "w") as archive:
        archive.writestr(LABELS, json.dumps(label) + "\n")
        for path, content in files.items():
            archive.writestr(path, content)
    return packed.getvalue()
