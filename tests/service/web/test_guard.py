import socket
from pathlib import Path

import pytest
from starlette.requests import Request

from harness.running import Client, running
from service.schema.denial import DeniedError
from service.web import guard, limits

START = {"type": "start_game", "game": "bank", "players": [{"name": "Ada"}, {"name": "Bo"}]}


@pytest.fixture(scope="module")
def station(tmp_path_factory):
    with running(
        tmp_path_factory.mktemp("data"), camera="none", allowed_hosts=["dice.example.org"]
    ) as started:
        yield started


def cause(response):
    assert response.json()["message"]
    return response.status_code, response.json()["error"]


@pytest.mark.parametrize(
    "name",
    [
        "localhost",
        "LOCALHOST:8080",
        "192.168.1.20:80",
        "[fe80::1]:8080",
        "dice.example.org.",
        "{}.local",
        "{}.lan",
    ],
)
def test_the_station_answers_to_its_own_names(host, name):
    own = socket.gethostname().partition(".")[0]
    assert host.get("/state", headers={"Host": name.format(own)}).status_code == 200


@pytest.mark.parametrize(
    "name", ["other.example", "127.0.0.1.example.org", "localhost.example", "{}.example", ""]
)
def test_a_name_that_was_pointed_at_the_station_is_refused(station, name):
    headers = {"Host": name.format(socket.gethostname())}
    for path in ("/", "/api/v1/state"):
        assert cause(station.host.get(station.url + path, headers=headers)) == (421, "unknown_host")


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://other.example"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:1"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site", "Sec-Fetch-Dest": "document"},
    ],
)
def test_other_sites_can_neither_act_nor_look(host, headers):
    assert cause(host.post("/play", json=START, headers=headers)) == (403, "cross_site")
    assert cause(host.post("/access/host-request", headers=headers)) == (403, "cross_site")
    assert cause(host.get("/station", headers=headers)) == (403, "cross_site")
    assert host.state()["game"] is None


def test_a_link_from_another_site_opens_the_page_but_a_frame_does_not(station):
    def fetched_as(destination):
        headers = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": destination}
        return station.host.get(station.url, headers=headers)

    assert "<html" in fetched_as("document").text
    assert fetched_as("iframe").status_code == 403


def test_the_page_itself_may_act(station):
    headers = {"Origin": station.url, "Sec-Fetch-Site": "same-origin"}
    assert station.host.post("/setup", json={"type": "stop"}, headers=headers).status_code == 200


def test_a_form_cannot_stand_in_for_json(host):
    posted = host.post("/play", content='{"type": "cancel_set_up"}', headers={"Content-Type": "text/plain"})
    assert cause(posted) == (415, "not_json")


@pytest.mark.parametrize("path", ["/", "/api/v1/state", "/api/v1/nothing"])
def test_every_answer_forbids_framing_embedding_and_foreign_scripts(station, path):
    headers = station.host.get(station.url + path).headers
    assert "default-src 'self'" in headers["Content-Security-Policy"]
    assert "frame-ancestors 'none'" in headers["Content-Security-Policy"]
    assert headers["Cross-Origin-Resource-Policy"] == "same-origin"
    assert "Access-Control-Allow-Origin" not in headers


@pytest.mark.parametrize("path", ["/docs", "/redoc", "/%2e%2e/cli.py", "/a%00b", "/" + "x" * 5000])
def test_nothing_but_the_page_is_served(station, path):
    assert cause(station.host.get(station.url + path)) == (404, "not_found")


def test_the_cookie_is_set_once_and_hidden_from_scripts(station):
    phone = station.guest()
    assert "HttpOnly; SameSite=Lax" in phone.get("/state").headers["Set-Cookie"]
    assert "Set-Cookie" not in phone.get("/state").headers


@pytest.mark.parametrize(
    ("peer", "own_screen"),
    [("127.0.0.1", True), ("::1", True), ("::ffff:127.0.0.1", True), ("192.168.1.7", False), ("", False)],
)
def test_only_loopback_is_the_own_screen(peer, own_screen):
    assert guard.client_address(Request({"type": "http", "client": (peer, 1), "headers": []})) == (
        peer,
        own_screen,
    )


def test_a_phone_cannot_name_its_own_address():
    scope = {"type": "http", "client": ("192.168.1.7", 1), "headers": [(b"x-forwarded-for", b"127.0.0.1")]}
    assert guard.client_address(Request(scope)) == ("192.168.1.7", False)


@pytest.mark.parametrize("header", guard.PROXY_HEADERS)
def test_a_proxy_on_the_station_makes_nobody_host(station, header):
    with Client(station.url, {header: "127.0.0.1"}) as proxied:
        assert proxied.get("/access").json()["host"] is False


def test_a_large_body_is_refused_with_or_without_a_length(host):
    headers = {"Content-Type": "application/json"}
    large = b" " * (limits.BODY.most_bytes + 1)
    assert cause(host.post("/play", content=large, headers=headers)) == (413, "too_large")
    assert cause(host.post("/play", content=iter([large[:9], large[9:]]), headers=headers)) == (
        413,
        "too_large",
    )


def test_a_body_that_never_comes_is_not_waited_for(station, monkeypatch):
    monkeypatch.setattr(limits, "BODY", limits.Body(100, within_s=0.05))
    with socket.create_connection(("127.0.0.1", station.server.port), timeout=30) as raw:
        raw.sendall(b"POST /api/v1/play HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n{")
        assert raw.recv(100).startswith(b"HTTP/1.1 408")


@pytest.mark.parametrize(
    ("body", "named"),
    [
        (b'{"type": ', "not JSON"),
        (b"\xff\xfe\xfd", "JSON"),
        (b"[" * 5000, "JSON"),
        (b'{"type": "pause", "game_id": ' + b"9" * 5000 + b"}", "JSON"),
        (b'{"type": "pause", "game_id": NaN}', "game_id"),
        (b'{"type": "\\ud800"}', "type"),
        (b'{"type": "leave", "game_id": 1, "player": "\\ud800"}', "player"),
        (b'{"type": "pause", "game_id": 1, "colour": 2}', "colour"),
        (b'{"type": "roll", "game_id": 1, "round": 1, "dice": {"faces": [7, 1]}}', "dice.faces.0"),
        (b"", "body"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input_is_named(host, body, named):
    answer = host.post("/play", content=body, headers={"Content-Type": "application/json"})
    assert cause(answer) == (422, "invalid")
    assert named in answer.json()["message"] + answer.json().get("field", "")


def test_a_wrong_method_is_told_apart_from_a_wrong_path(host):
    assert cause(host.get("/play")) == (405, "method_not_allowed")
    assert cause(host.post("/nothing")) == (404, "not_found")


def test_a_flood_holds_up_only_its_sender(station):
    flooder = station.guest()
    refused = next(answer for _ in range(2000) if (answer := flooder.post("/nothing")).status_code == 429)
    assert int(refused.headers["Retry-After"]) >= 1
    assert flooder.get("/state").status_code == 200
    assert station.guest().post("/nothing").status_code == 404


def test_a_phone_may_load_the_page_four_times_in_a_row():
    page = Path(__file__).parents[3] / "service/page"
    assert 4 * sum(path.is_file() for path in page.rglob("*")) < limits.READS.burst


def test_an_allowance_is_a_burst_and_then_a_rate():
    allowance = limits.Allowance(limits.Rate("tries", burst=3, every_s=10))
    for _ in range(3):
        allowance.spend("a", 100)
    with pytest.raises(DeniedError, match="Try again in 6 s"):
        allowance.spend("a", 104)
    allowance.spend("b", 104)
    allowance.spend("a", 110)
    with pytest.raises(DeniedError):
        allowance.spend("a", 111)


def test_a_file_of_the_page_is_the_same_from_memory_and_is_not_sent_to_a_phone_that_has_it(station):
    script = f"{station.url}/main.js"
    first, second = station.host.get(script), station.host.get(script)
    assert (
        first.content == second.content == (Path(__file__).parents[3] / "service/page/main.js").read_bytes()
    )
    assert second.headers["Content-Type"].startswith("text/javascript")
    assert station.host.get(script, headers={"If-None-Match": first.headers["ETag"]}).status_code == 304
    assert station.host.post(script).status_code == 405
