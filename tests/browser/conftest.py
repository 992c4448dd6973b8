import pytest

from harness.browsing import UNSEEN, Visitors, chromium
from harness.bundling import bundle_page
from harness.stepped_server import stepped_station
from service.web.page import PageFiles


# Playwright keeps an event loop running on this thread, so it must be gone before other tests begin.
@pytest.fixture(scope="package")
def browser():
    with chromium(UNSEEN) as launched:
        yield launched


@pytest.fixture(scope="package")
def bundled_page(tmp_path_factory):
    return PageFiles(bundle_page(tmp_path_factory.mktemp("page")))


@pytest.fixture(autouse=True)
def _serve_the_bundle(request, monkeypatch, bundled_page):
    if not request.node.get_closest_marker("unbundled"):
        monkeypatch.setattr("service.web.app._PAGE", bundled_page)


@pytest.fixture
def station(tmp_path):
    with stepped_station(tmp_path / "data") as started:
        yield started


@pytest.fixture
def visitors(browser):
    """No page may throw, or break the content security policy, which keeps it from every other server."""
    pages = Visitors(browser)
    yield pages
    pages.close()
    assert pages.problems == []
