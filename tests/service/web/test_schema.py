"""Schemathesis sends valid and invalid requests to every route, and holds the answers against OpenAPI."""

import re
from pathlib import Path

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from harness.running import running

MANUAL = (Path(__file__).parents[3] / "docs" / "api.md").read_text()
ROUTES = sorted(set(re.findall(r"^\| `(GET|POST|DELETE) (/[^`?]*)[^`]*` \|", MANUAL, re.MULTILINE)))
CHECKS = [not_a_server_error, status_code_conformance, content_type_conformance, response_schema_conformance]


@pytest.fixture(scope="module")
def station(tmp_path_factory):
    with running(tmp_path_factory.mktemp("data"), camera="none") as started:
        yield started


@pytest.fixture(scope="module")
def schema(station):
    return schemathesis.openapi.from_dict(station.host.get("/openapi.json").json())


def test_the_manual_lists_exactly_the_routes_there_are(schema):
    paths = schema.raw_schema["paths"]
    served = [(method.upper(), path.removeprefix("/api/v1")) for path in paths for method in paths[path]]
    assert sorted(served) == ROUTES


@pytest.mark.parametrize(("method", "path"), [route for route in ROUTES if route[1] != "/events"])
def test_any_input_gets_a_documented_answer(station, schema, method, path):
    station.start()
    station.host.roll(3, 4)
    operation = schema[f"/api/v1{path}"][method]
    cases = operation.as_strategy(generation_mode=GenerationMode.POSITIVE)
    if "requestBody" in operation.definition.raw or "parameters" in operation.definition.raw:
        cases |= operation.as_strategy(generation_mode=GenerationMode.NEGATIVE)

    @settings(
        max_examples=60 if path == "/play" else 8,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(cases)
    def check(case):
        case.call_and_validate(base_url=station.url, checks=CHECKS, proxies={"http": ""})

    check()
