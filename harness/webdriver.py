"""For browsers that Playwright cannot drive: as much of its page as the tours use, over WebDriver."""

import base64
import json
import re
import socket
import subprocess
from contextlib import contextmanager, suppress
from unittest.mock import patch

import httpx

from harness.browsing import FINGER
from harness.running import TIMEOUT_S, eventually
from service.web import guard

GUEST_HOST = "localhost"
ROLES = {"button": "button", "dialog": "dialog[open]"}
NOTE_PROBLEMS = """{
    window.problems = [];
    addEventListener("error", ({ message }) => problems.push(message));
    addEventListener("unhandledrejection", ({ reason }) => problems.push(String(reason)));
    addEventListener("securitypolicyviolation", ({ blockedURI }) => problems.push(`blocked ${blockedURI}`));
}"""
# Under WebDriver, WebKit keeps the media queries of the window's old size until its style sheets change.
RESTYLE = """{
    for (const disabled of [true, false]) {
        for (const sheet of document.styleSheets) sheet.disabled = disabled;
        document.body.offsetWidth;
    }
    for (const animation of document.getAnimations()) animation.currentTime = 1300;
}"""


class Locator:
    def __init__(self, page, found):
        """`found` is a script for an array of elements."""
        self._page, self._found = page, found

    def locator(self, selector):
        inside = f"(each) => [...each.querySelectorAll({json.dumps(selector)})]"
        return Locator(self._page, f"{self._found}.flatMap({inside})")

    def get_by_role(self, role, name=None, exact=True):
        label = "(each.ariaLabel ?? each.textContent).trim()"
        return self.locator(ROLES[role])._then(
            f"filter((each) => {label} === {json.dumps(name)})" if name else ""
        )

    def get_by_label(self, label):
        return self.locator(f"[aria-label={json.dumps(label)}]")

    def and_(self, other):
        return self._then(f"filter((each) => {other._found}.includes(each))")

    def nth(self, index):
        return self._then(f"slice({index}).slice(0, 1)")

    first = property(lambda self: self.nth(0))
    last = property(lambda self: self.nth(-1))

    def wait_for(self):
        try:
            return eventually(lambda: self._page.evaluate(f"{self._found}[0]"))
        except AssertionError as error:
            error.add_note(self._found)
            raise

    def count(self):
        return self._page.evaluate(f"{self._found}.length")

    def scroll_into_view_if_needed(self):
        self.wait_for()
        self._page.evaluate(f"{self._found}[0].scrollIntoView({{ block: 'nearest' }})")

    def click(self):
        self._act("click", {})

    def fill(self, text):
        self._act("value", {"text": text})

    def set_input_files(self, path):
        self.fill(str(path))

    def select_option(self, text):
        self.locator("option")._then(f"filter((each) => each.text === {json.dumps(text)})").click()

    def _act(self, command, body):
        (element,) = self.wait_for().values()
        self._page.call(f"element/{element}/{command}", body)

    def _then(self, method):
        return Locator(self._page, f"{self._found}.{method}") if method else self


class Page(Locator):
    _in_front = None

    def __init__(self, session):
        super().__init__(self, "[document]")
        self._session = session
        self._window = _call(session, "window/new", {"type": "window"})["handle"]

    def call(self, command, body=None):
        if Page._in_front is not self:
            _call(self._session, "window", {"handle": self._window})
            Page._in_front = self
        return _call(self._session, command, body)

    def evaluate(self, script, argument=None):
        is_function = re.match(r"(async )?(\(\)|\w+) =>", script)
        body = script if script[0] == "{" else f"return ({script}){'(arguments[0])' if is_function else ''}"
        return self.call("execute/sync", {"script": body, "args": [argument]})

    def set_viewport_size(self, size):
        def resize():
            window, (width, height) = self.call("window/rect"), self.evaluate("[innerWidth, innerHeight]")
            across, down = window["width"] - width, window["height"] - height
            self.call("window/rect", {"width": size["width"] + across, "height": size["height"] + down})
            self.evaluate("new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)))")
            return self.evaluate("innerHeight") == size["height"]

        eventually(resize)
        self.evaluate(RESTYLE)

    def screenshot(self, path):
        path.write_bytes(base64.b64decode(self.call("screenshot")))


class WebDriverVisitors:
    """Like `Visitors`. WebDriver adds no headers, so a guest is known by its name for the station."""

    def __init__(self, session):
        self._session, self._pages, self.problems = session, [], []

    def open(self, station, *, guest, script, **_):
        page = Page(self._session)
        page.call("url", {"url": station.url.replace("127.0.0.1", GUEST_HOST) if guest else station.url})
        page.evaluate("localStorage['dicestation.1.tray'] = false")
        page.call("refresh", {})
        for each in (NOTE_PROBLEMS, FINGER, script):
            page.evaluate(each)
        self._pages.append(page)
        return page

    def close(self):
        while self._pages:
            page = self._pages.pop()
            self.problems += page.evaluate("problems")
            page.call("url", {"url": "about:blank"})


def _call(session, command, body=None):
    answer = session.get(command) if body is None else session.post(command, json=body)
    assert answer.is_success, f"{command}: {answer.text}"
    return answer.json()["value"]


def _client_address(request):
    address, own_screen = _true_client_address(request)
    return address, own_screen and request.url.hostname != GUEST_HOST


_true_client_address = guard.client_address


@contextmanager
def session(driver_program):
    """Yields a WebDriver session. It needs a display, such as xvfb-run's."""
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    client = httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=2 * TIMEOUT_S, trust_env=False)

    def is_up():
        with suppress(httpx.ConnectError):
            return client.get("status")

    with (
        client,
        subprocess.Popen(
            [driver_program, f"--port={port}"], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        ) as driver,
        patch.object(guard, "client_address", _client_address),
    ):
        try:
            eventually(is_up)
            client.base_url = client.base_url.join(
                f"session/{_call(client, 'session', {'capabilities': {}})['sessionId']}"
            )
            try:
                yield client
            finally:
                client.delete(str(client.base_url).rstrip("/"))
        finally:
            driver.terminate()
