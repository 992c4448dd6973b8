import base64
from dataclasses import replace

import cv2
import numpy as np
import pytest

from service.web import guard, limits
from tests.vision.staging import lay

FILE = {"Content-Type": "application/octet-stream"}
PHOTO = cv2.imencode(".png", lay((5, 2)))[1].tobytes()


def send(client, content=PHOTO, headers=FILE, **query):
    return client.post("/setup/photo", content=content, headers=headers, params=query)


def test_a_station_with_no_camera_reads_a_photo(host):
    answer = send(host).json()
    five, two = sorted(answer["dice"], key=lambda die: die["x"])
    assert (five["face"], two["face"], answer["reason"], answer["advice"]) == (5, 2, None, [])
    assert (two["x"], two["y"], two["size"]) == pytest.approx((0.58, 0.5, 0.075), abs=0.02)
    shown = base64.b64decode(answer["picture"].removeprefix("data:image/jpeg;base64,"))
    assert cv2.imdecode(np.frombuffer(shown, np.uint8), cv2.IMREAD_COLOR).shape == (400, 640, 3)
    assert send(host, dice=3).json()["reason"] == "die missing"


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"", "empty"), (b"%PDF-1.7", "That file is not a JPEG, HEIC"), (PHOTO[:9000], "truncated")],
    ids=["empty", "other", "cut short"],
)
def test_an_unusable_file_is_refused_with_its_cause(host, content, cause):
    answer = send(host, content)
    assert answer.status_code == 422
    assert cause in answer.json()["message"]


def test_only_the_host_may_send_one_and_not_as_a_form(station, host):
    assert send(station.guest(), PHOTO[:100]).json()["error"] == "host_only"
    assert send(station.guest()).json()["error"] == "too_large"
    assert send(host, headers={"Content-Type": "text/plain"}).status_code == 415


def test_a_file_over_the_limit(host, monkeypatch):
    monkeypatch.setitem(guard.HOST_UPLOADS, "/api/v1/setup/photo", replace(limits.PHOTO, most_bytes=1000))
    assert send(host).json()["message"] == "The body is larger than 1,000 bytes."
